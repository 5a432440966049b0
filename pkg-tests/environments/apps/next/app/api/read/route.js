import { readParquet } from 'marquetry'

export async function POST() {
  return new Response(await readParquet('public/orders.parquet'))
}
