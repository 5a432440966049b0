/**
 * When the focused element is removed, hidden or disabled, a browser sends the keyboard back to the
 * top of the page. This moves it to the nearest element with `data-home` instead.
 */
export function keepFocus(root: HTMLElement): void {
  let ancestry: HTMLElement[] = []
  root.addEventListener('focusin', (event) => {
    ancestry = event.composedPath().filter((target) => target instanceof HTMLElement)
  })
  new MutationObserver(() => {
    const [last] = ancestry
    if (document.activeElement !== document.body && document.activeElement !== last) return
    const isUsable =
      last?.checkVisibility({ visibilityProperty: true }) && !last.matches(':disabled')
    if (!last || isUsable) return
    const homes = ancestry
      .filter((element) => element.isConnected)
      .flatMap((element) => [element, ...element.querySelectorAll<HTMLElement>('[data-home]')])
    // One in a hidden pane refuses the focus.
    for (const home of homes.filter(({ dataset }) => 'home' in dataset)) {
      home.focus({ preventScroll: true })
      if (document.activeElement === home) break
    }
  }).observe(root, { childList: true, subtree: true, attributeFilter: ['disabled', 'data-pane'] })
}
