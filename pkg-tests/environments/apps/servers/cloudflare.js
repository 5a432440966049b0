import { init, readParquet } from 'marquetry'
import wasm from 'marquetry/marquetry.wasm'

export default {
  async fetch(request) {
    if (new URL(request.url).pathname === '/init') await init(wasm)
    return new Response(await readParquet(await request.arrayBuffer()).catch(String))
  },
}
