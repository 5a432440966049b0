import type { Forms } from '../../rows/decoder.js'
import { formatDate, formatTime, formatTimestamp } from './time.js'

/** The forms in which the command line asks for values. None of them loses a digit or an entry. */
export const FORMS: Forms = {
  times: {
    timestamp: formatTimestamp,
    date: formatDate,
    time: formatTime,
    duration: (count) => count,
  },
  json: (text) => text,
  map: (entries) => entries,
}
