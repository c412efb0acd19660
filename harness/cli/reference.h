#pragma once

#include <string>

#include "searchbench/registry/registry.h"

namespace searchbench::harness {

// docs/reference.md. Nothing in it may depend on the machine or on which datasets are fetched.
std::string reference_page(const Registry& registry);

// Its part for one of `listed_kinds()`.
std::string reference_section(const Registry& registry, const std::string& kind);

}  // namespace searchbench::harness
