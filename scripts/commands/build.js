export { buildPackage as default } from '../build/package.js'
