// Nothing here is for marquetry: without it, a build asks the registry about upgrades.
export default { experimental: { agentUpgrade: false } }
