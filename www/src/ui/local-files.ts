import type { LocalFile } from '../model/source'

export function listChosen(files: FileList | null): LocalFile[] {
  return Array.from(files ?? [], (file) => ({ file, path: file.webkitRelativePath || file.name }))
}

/** With all that lies in dropped folders. It must be called during the event. */
export async function listDropped({ items, files }: DataTransfer): Promise<LocalFile[]> {
  const entries = Array.from(items, (item) => item.webkitGetAsEntry()).filter((entry) => !!entry)
  if (!entries.some(({ isDirectory }) => isDirectory)) return listChosen(files)
  return (await Promise.all(entries.map(listEntry))).flat()
}

async function listEntry(entry: FileSystemEntry): Promise<LocalFile[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((...ends) => (entry as FileSystemFileEntry).file(...ends))
    return [{ file, path: entry.fullPath.slice(1) }]
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader()
  const children: FileSystemEntry[] = []
  // Each call gives only some of them.
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends))
    if (!some.length) return (await Promise.all(children.map(listEntry))).flat()
    children.push(...some)
  }
}
