import { render } from 'preact'
import { App } from './ui/app'
import { keepFocus } from './ui/focus'
import { restoreTheme } from './ui/theme'

const root = document.getElementById('app') as HTMLElement
restoreTheme()
keepFocus(root)
render(<App />, root)
