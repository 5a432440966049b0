import { buildPackage } from '../build/package.js'

/** npm runs this before it packs, and so when it installs from a git URL. */
export default async function prepare() {
  // npm 10 runs `prepare` for `npm pack --ignore-scripts` too.
  if (process.env.npm_config_ignore_scripts !== 'true') await buildPackage()
}
