#pragma once

#include "searchbench/core/assignment.h"
#include "searchbench/core/options.h"
#include "searchbench/domains/tsp/cities.h"

namespace searchbench::tsp {

Descriptor descriptor();

// A TSPLIB .tsp or .atsp file.
Cities read_cities(const Source& source);

// A TSPLIB .tour file, or its numbers alone.
Values read_tour(const Source& source, int cities);

}  // namespace searchbench::tsp
