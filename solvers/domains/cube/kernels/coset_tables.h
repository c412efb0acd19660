#pragma once

#include <memory>

#include "searchbench/domains/common/tasks/piece_problem.h"

namespace searchbench::cube {

// What `pdb(memory=)` means on cube(3), if the smallest table of cosets.h fits and the spec leaves
// the bits open.
std::shared_ptr<const pieces::OwnTables> coset_tables();

}  // namespace searchbench::cube
