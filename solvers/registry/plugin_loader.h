#pragma once

#include <filesystem>

#include "searchbench/registry/registry.h"

namespace searchbench {

// Runs the plug-in's code, unless the registry has it already. One that was built for another
// release or with other libraries is refused before any of it runs. The program must export the
// whole library.
void load_plugin(Registry& registry, const std::filesystem::path& file);

}  // namespace searchbench
