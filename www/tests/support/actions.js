// What a visitor does on the page.
import { readFileSync } from 'node:fs'

export const button = (scope, name) => scope.getByRole('button', { name, exact: true })
export const see = (scope, text) => scope.getByText(text).first().waitFor()
export const row = (page, number) => page.locator(`[role=row][aria-rowindex="${number + 1}"]`)
export const header = (page, name) => page.locator(`[role=columnheader][title="${name}"]`)
export const counted = (page, text) =>
  page.getByLabel('Row count').getByText(text, { exact: true }).waitFor()
export const focused = (locator) => locator.and(locator.page().locator(':focus')).waitFor()
export const parameters = (page) => new URLSearchParams(new URL(page.url()).hash.slice(1))

export async function cells(page, number) {
  await row(page, number).getByRole('gridcell').first().waitFor()
  await page.locator('[role=grid][aria-busy=false]').waitFor()
  return row(page, number).getByRole('gridcell').allTextContents()
}

export async function goTo(page, number) {
  await page.getByLabel('Go to row').fill(String(number))
  await button(page, 'Go').click()
}

export async function addFilter(page, column, operator, value) {
  await button(page, 'Add filter').click()
  await page.getByLabel('Column', { exact: true }).selectOption(column)
  await page.getByLabel('Operator').selectOption(operator)
  await page.getByLabel('Value', { exact: true }).fill(value)
  await button(page, 'Apply').click()
}

export async function chart(page, name) {
  await header(page, name).getByTitle('Chart this column').click()
  const panel = page.getByLabel('Column chart')
  await panel.getByRole('heading', { name, exact: true }).waitFor()
  return panel
}

export async function fact(scope, label) {
  return scope.locator(`dt:text-is("${label}") + dd`).textContent()
}

export async function download(page, format) {
  await button(page, 'Download').click()
  const bytes = await saved(page, page.getByRole('button', { name: format }))
  await page.keyboard.press('Escape')
  return bytes
}

export async function saved(page, control) {
  const [file] = await Promise.all([page.waitForEvent('download'), control.click()])
  return readFileSync(await file.path())
}

/** Goes to another link without loading the page again, as pasting one does. */
export async function follow(page, link) {
  const before = await page.locator('main').elementHandle()
  const isWorkspace = await before.evaluate((main) => main.matches('.workspace'))
  await page.evaluate((link) => location.assign(link), link)
  if (isWorkspace) await before.waitForElementState('hidden')
}
