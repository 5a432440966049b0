const SIDE = 40
const HALF = SIDE * Math.cos(Math.PI / 6)
const FACES = [
  `0,0 ${-HALF},${-SIDE / 2} 0,${-SIDE} ${HALF},${-SIDE / 2}`,
  `0,0 ${-HALF},${-SIDE / 2} ${-HALF},${SIDE / 2} 0,${SIDE}`,
  `0,0 ${HALF},${-SIDE / 2} ${HALF},${SIDE / 2} 0,${SIDE}`,
]
const COLUMNS = 7
const DYED = new Set([17, 29, 39])

/** Tumbling blocks, a classic of veneer work. A few are dyed, as fetched parts are on the map. */
export function Inlay() {
  const blocks = Array.from({ length: COLUMNS * 10 }, (_, index) => {
    const row = Math.floor(index / COLUMNS)
    const x = (2 * (index % COLUMNS) + (row % 2)) * HALF
    return (
      <g
        key={index}
        class={DYED.has(index) ? 'dyed' : ''}
        transform={`translate(${x} ${row * 1.5 * SIDE})`}
      >
        {FACES.map((points, face) => (
          <polygon
            key={points}
            points={points}
            opacity={1 - ((index * 7 + row * 3 + face * 5) % 11) / 55}
          />
        ))}
      </g>
    )
  })
  return (
    <div class="inlay" aria-hidden="true">
      <svg
        viewBox={`0 0 ${12 * HALF} ${13.5 * SIDE}`}
        preserveAspectRatio="xMidYMid slice"
        aria-hidden="true"
      >
        {blocks}
      </svg>
    </div>
  )
}
