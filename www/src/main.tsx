import { render } from 'preact'
import { App } from './ui/app'
import { restoreTheme } from './ui/theme'

restoreTheme()
render(<App />, document.getElementById('app') as HTMLElement)
