#include "searchbench/abstraction/symmetry_classes.h"

#include <stdexcept>

namespace searchbench::pdb {

SymmetryClasses::SymmetryClasses(
    std::size_t values, std::size_t symmetries,
    absl::FunctionRef<std::size_t(std::size_t value, std::size_t symmetry)> image)
    : members(values) {
  for (std::size_t value = 0; value < values; ++value) {
    Member& member = members[value];
    std::size_t lowest = values;
    for (std::size_t symmetry = 0; symmetry < symmetries; ++symmetry) {
      const std::size_t other = image(value, symmetry);
      if (other >= lowest) continue;
      lowest = other;
      member.symmetry = static_cast<std::uint16_t>(symmetry);
    }
    if (lowest < value) {
      member.class_index = members[lowest].class_index;
      continue;
    }
    if (representatives.size() > UINT16_MAX) throw std::length_error("too many symmetry classes");
    member.class_index = static_cast<std::uint16_t>(representatives.size());
    representatives.push_back(value);
  }
}

}  // namespace searchbench::pdb
