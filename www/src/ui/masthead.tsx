import type { ComponentChildren } from 'preact'
import mark from '../mark.svg'
import { Icon } from './parts/icon'
import { switchTheme } from './theme'

export function Masthead({ children, onHome }: { children?: ComponentChildren; onHome(): void }) {
  return (
    <header class="masthead">
      <button type="button" class="brand" aria-label="marquetry: start page" onClick={onHome}>
        <img src={mark} alt="" />
        <span>marquetry</span>
      </button>
      {children}
      <button type="button" class="quiet theme" aria-label="Switch theme" onClick={switchTheme}>
        <Icon name="theme" />
      </button>
    </header>
  )
}
