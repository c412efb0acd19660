#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "searchbench/abstraction/database.h"
#include "searchbench/runtime/context.h"

namespace searchbench::pdb {

inline constexpr std::uint32_t kFormatVersion = 1;

// Writes atomically. The format is in docs/records.md.
void save(const Database& database, const std::filesystem::path& path);

// Maps the file and checks every byte of it.
Database load(const std::filesystem::path& path);

// The same into memory of its own, which is charged to no limit. A mapped file lies on small pages,
// and in a large one each look-up would miss the TLB too.
Database load_to_huge_pages(const std::filesystem::path& path);

// From the header alone.
std::string identity_in(const std::filesystem::path& path);

// Where the cache keeps the database with this identity.
std::filesystem::path cache_path(const std::string& identity);

// Loads the cached database, calling `build(path)` first if there is none.
Database load_cached(const std::string& identity,
                     const std::function<void(const std::filesystem::path&)>& build,
                     bool wants_huge_pages = false);

struct BuildJob {
  std::string identity;
  std::string heuristic;  // what messages call it
  double bytes = 0;
  std::function<std::optional<Database>(Context&)> build;  // nothing if it was stopped
  bool wants_huge_pages = false;
};

// The same, with a lock, so that of several processes only one builds it.
Database load_or_build(const BuildJob& job, const Settings& setup);

// For a database that serves one search, and so is not cached.
Database build_in_memory(const BuildJob& job, const Settings& setup);

// A copy in memory of its own, which is charged to no limit.
Database copy_to_huge_pages(Database database);

// In hexadecimal digits.
std::string checksum_of_files(const std::vector<std::string>& paths);

}  // namespace searchbench::pdb
