#pragma once

#include <absl/functional/function_ref.h>

#include <cstdint>
#include <vector>

namespace searchbench::pdb {

// The values of a coordinate, grouped so that two are in one class if a symmetry takes one to the
// other. A table then needs entries only for one representative of each class.
struct SymmetryClasses {
  struct Member {
    std::uint16_t class_index = 0;
    std::uint16_t symmetry = 0;  // one that takes the value to its class's representative
  };

  // The symmetries must form a group, and there may be up to 65,536 classes.
  SymmetryClasses(std::size_t values, std::size_t symmetries,
                  absl::FunctionRef<std::size_t(std::size_t value, std::size_t symmetry)> image);

  std::vector<Member> members;               // by value
  std::vector<std::size_t> representatives;  // by class: its lowest value
};

}  // namespace searchbench::pdb
