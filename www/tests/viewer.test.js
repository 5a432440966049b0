// One process for all suites, so that the files are written once and each browser starts once.
import { describe } from 'node:test'
import accessibility from './suites/accessibility.js'
import exactness from './suites/exactness.js'
import failures from './suites/failures.js'
import main from './suites/main.js'
import navigation from './suites/navigation.js'
import sources from './suites/sources.js'
import values from './suites/values.js'
import views from './suites/views.js'
import { CHROMIUM, FIREFOX } from './support/browsers.js'
import { useSite } from './support/site.js'

describe('in Node', exactness)

describe('in Chromium', CHROMIUM.needs, () => {
  const site = useSite(CHROMIUM)
  for (const suite of [main, values, views, sources, navigation, failures, accessibility])
    suite(site)
})

describe('in Firefox', FIREFOX.needs, () => main(useSite(FIREFOX)))
