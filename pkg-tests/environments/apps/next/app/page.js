'use client'
import { readParquet } from 'marquetry'
import { useEffect } from 'react'

export default function Page() {
  useEffect(() => {
    globalThis.result = readParquet('/orders.parquet')
  }, [])
  return null
}
