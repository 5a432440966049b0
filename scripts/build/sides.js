// The entry points of each side module, by the names of functions. One may be called only by a read
// for which `listSides` in src/js/engine/sides.ts has loaded that module: any other call traps.
// A function whose address is taken, as the body of an `async fn`, stays in the core unless it is here.
// List none that is tiny: LLVM may have merged it with its like elsewhere.

/** @type {Record<string, RegExp[]>} */
const ENTRY_POINTS = {
  decryption: [
    /^<marquetry::encryption::pages::ChunkDecryptor as [\w:]+>::(header|body)$/,
    /^marquetry::(encryption::pages::page_decryptor|scan::encryption::run_lookup)$/,
    /^marquetry::wasm::encryption::(describe_file|describe_column|list_modules)$/,
  ],
  filter: [
    /^<marquetry::filter::Filter>::decode::\{closure#0\}$/,
    /^<marquetry::filter::(Test>::judge|predicate::Predicate>::test|scalars::Scalars>::rank_all)$/,
    /^memchr::memmem::searcher::(searcher|prefilter)_kind/,
    /^<marquetry::scan::evaluator::Evaluator>::(new|passes)$/,
    /^<marquetry::scan::row_filter::RowFilter>::(start_window|evaluate|finish_part)$/,
    /^<marquetry::scan::lookups::RowGroupPruning>::(point_lookup|open_bloom_filter|apply_column_index|open_chunk|search_dictionary)$/,
  ],
  geometry: [
    /^<marquetry::filter::decode::Decoder>::box_test$/,
    /^<marquetry::geometry::bbox::BoxPredicate>::(rules_out|test)$/,
    /^<marquetry::geometry::geoarrow::GeoArrowArrays>::(convert|spread|push_arrays)$/,
    /^marquetry::(scan::geometry::test_native|geometry::numbers::to_numbers)$/,
  ],
  order: [
    /^<?marquetry::scan::sorter::(Sorter>::(new|advance)$|choose::)/,
    /^<marquetry::scan::reorder::Reorder>::next_batch$/,
    /^<marquetry::column::output::Column>::(gather|hold)_batch$/,
    /^<marquetry::order::\w+::\w+>::(of|sorted|finish|keep_best|by|next_round)::\{closure#0\}$/,
  ],
}

/**
 * The side module that a function is an entry point of, if any.
 * @param {string} name
 */
export function findSide(name) {
  return Object.keys(ENTRY_POINTS).find((side) => ENTRY_POINTS[side]?.some((it) => it.test(name)))
}
