#include "searchbench/abstraction/database_file.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <bit>
#include <chrono>
#include <cstring>
#include <fstream>
#include <limits>
#include <thread>

#include "searchbench/abstraction/table_store.h"
#include "searchbench/containers/growing_array.h"
#include "searchbench/io/error.h"
#include "searchbench/runtime/os/platform.h"

namespace searchbench::pdb {
namespace {

constexpr std::array<char, 8> kMagic = {'S', 'B', 'P', 'D', 'B', '\r', '\n', '\x1a'};

// Keeps the table's size in bits from overflowing.
constexpr std::uint64_t kMaxEntries = std::uint64_t{1} << 60;

constexpr std::uint8_t kLevelsAreExact = 1;
constexpr std::uint8_t kHasDeadEnds = 2;

// The header fills one page, so that the entries are page-aligned when the file is mapped.
struct Header {
  std::array<char, 8> magic = kMagic;
  std::uint32_t version = kFormatVersion;
  std::uint32_t bits = 0;
  Summary summary;
  std::uint64_t checksum = 0;
  std::array<char, 3534> identity{};
  std::uint8_t level_count = 0;
  std::uint8_t level_flags = 0;
  std::array<std::uint16_t, 256> levels{};
};
static_assert(sizeof(Header) == 4096 && std::endian::native == std::endian::little);

std::uint64_t checksum(Header header, std::span<const std::uint8_t> entries) {
  header.checksum = 0;
  return XXH3_64bits_withSeed(entries.data(), entries.size(), XXH3_64bits(&header, sizeof header));
}

// `start` is the beginning of a file of `size` bytes.
Header checked_header(std::span<const std::byte> start, std::uint64_t size,
                      const std::string& name) {
  if (start.size() < kMagic.size() || std::memcmp(start.data(), &kMagic, kMagic.size()) != 0) {
    refuse("{} is not a pattern database", name);
  }
  if (start.size() < sizeof(Header)) refuse("{} is truncated within its header", name);
  Header header;
  std::memcpy(static_cast<void*>(&header), start.data(), sizeof header);
  if (header.version != kFormatVersion) {
    refuse("{} has format version {}, and this release reads version {}", name, header.version,
           kFormatVersion);
  }
  if (!std::has_single_bit(header.bits) || header.bits > 8 ||
      header.summary.entries > kMaxEntries || header.identity.back() != '\0') {
    refuse("{} is corrupt: no database has such a header", name);
  }
  const std::uint64_t expected = sizeof header + table_bytes(header.summary.entries, header.bits);
  if (size < expected) refuse("{} is truncated: it has {} of {} bytes", name, size, expected);
  if (size > expected) refuse("{} is corrupt: it has {} bytes, not {}", name, size, expected);
  return header;
}

// Nothing if the file cannot be read or is very short. Mapping it then reports why.
std::optional<Header> header_of(const std::filesystem::path& path) {
  if (std::error_code unreadable; !std::filesystem::is_regular_file(path, unreadable))
    return std::nullopt;
  std::ifstream file(path, std::ios::binary);
  std::array<char, sizeof(Header)> start{};
  if (!file.read(start.data(), start.size())) return std::nullopt;
  return checked_header(std::as_bytes(std::span(start)), file.seekg(0, std::ios::end).tellg(),
                        path);
}

Database checked_database(const Header& header, std::span<const std::uint8_t> entries,
                          std::shared_ptr<const void> owner, const std::string& name) {
  if (checksum(header, entries) != header.checksum)
    refuse("{} is corrupt: its checksum does not match", name);
  return {header.identity.data(),
          header.summary,
          header.bits,
          entries,
          std::move(owner),
          {{header.levels.begin(), header.levels.begin() + header.level_count},
           (header.level_flags & kLevelsAreExact) != 0,
           (header.level_flags & kHasDeadEnds) != 0}};
}

std::shared_ptr<detail::Buffer<std::uint8_t>> huge_page_bytes(std::size_t size) {
  return std::make_shared<detail::Buffer<std::uint8_t>>(size, unlimited_budget());
}

// The limits on a search do not apply to its set-up, but for that on memory.
Settings settings_for(const BuildJob& job, Settings setup) {
  require_memory("building " + job.heuristic, job.bytes, setup.memory_limit);
  setup.time_limit = std::numeric_limits<double>::infinity();
  setup.node_limit = kNoNodeLimit;
  return setup;
}

Database run_job(const BuildJob& job, Context& context) {
  try {
    std::optional<Database> database = job.build(context);
    if (!database) throw Interrupted();
    return std::move(*database);
  } catch (const std::bad_alloc&) {
    refuse("building {} needs more memory than the limit allows", job.heuristic);
  }
}

void build_into(const std::filesystem::path& path, const BuildJob& job, const Settings& setup) {
  Context context(settings_for(job, setup));
  detail::require_writable_folder(path.parent_path());
  // Another process may be building the same one.
  const detail::FileLock lock(path.string() + ".lock");
  while (!lock.try_lock()) {
    if (context.out_of_time()) throw Interrupted();
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  if (!std::filesystem::exists(path)) save(run_job(job, context), path);
}

}  // namespace

void save(const Database& database, const std::filesystem::path& path) {
  Header header{.bits = database.bits, .summary = database.summary};
  if (database.identity.size() >= header.identity.size()) refuse("the database's name is too long");
  std::ranges::copy(database.identity, header.identity.begin());
  const Levels& levels = database.levels;
  header.level_count = static_cast<std::uint8_t>(levels.distances.size());
  header.level_flags =
      (levels.is_exact ? kLevelsAreExact : 0) | (levels.has_dead_ends ? kHasDeadEnds : 0);
  std::ranges::copy(levels.distances, header.levels.begin());
  header.checksum = checksum(header, database.bytes);
  detail::write_atomically(path,
                           {std::as_bytes(std::span(&header, 1)), std::as_bytes(database.bytes)});
}

Database load(const std::filesystem::path& path) {
  // Mapping reads the whole file, which would be wasted on a large one of another kind.
  header_of(path);
  const auto file = std::make_shared<detail::MappedFile>(path);
  const std::span<const std::byte> bytes = file->bytes();
  const Header header = checked_header(bytes, bytes.size(), path);
  const std::span entries(reinterpret_cast<const std::uint8_t*>(bytes.data()) + sizeof header,
                          bytes.size() - sizeof header);
  return checked_database(header, entries, file, path);
}

Database load_to_huge_pages(const std::filesystem::path& path) {
  const std::optional<Header> header = header_of(path);
  if (!header) return load(path);
  const auto copy = huge_page_bytes(table_bytes(header->summary.entries, header->bits));
  std::ifstream file(path, std::ios::binary);
  file.seekg(sizeof(Header));
  file.read(reinterpret_cast<char*>(copy->data()), static_cast<std::streamsize>(copy->size()));
  return checked_database(*header, copy->span(), copy, path);
}

std::string identity_in(const std::filesystem::path& path) {
  const std::optional<Header> header = header_of(path);
  return header ? header->identity.data() : load(path).identity;
}

std::filesystem::path cache_path(const std::string& identity) {
  return detail::cache_folder() / fmt::format("{:016x}.v{}.pdb",
                                              XXH3_64bits(identity.data(), identity.size()),
                                              kFormatVersion);
}

Database load_cached(const std::string& identity,
                     const std::function<void(const std::filesystem::path&)>& build,
                     bool wants_huge_pages) {
  const std::filesystem::path path = cache_path(identity);
  if (!std::filesystem::exists(path)) build(path);
  try {
    Database database = wants_huge_pages ? load_to_huge_pages(path) : load(path);
    if (database.identity != identity) refuse("{} holds {}", path.string(), database.identity);
    return database;
  } catch (const InputError& error) {
    refuse("{}; delete it, and it will be built again", error.what());
  }
}

Database load_or_build(const BuildJob& job, const Settings& setup) {
  if (setup.tables != nullptr) return setup.tables->get(job, setup);
  return load_cached(
      job.identity, [&](const std::filesystem::path& path) { build_into(path, job, setup); },
      job.wants_huge_pages);
}

Database build_in_memory(const BuildJob& job, const Settings& setup) {
  // The table is charged to the context, which must therefore outlive it.
  struct Built {
    explicit Built(Settings settings) : context(std::move(settings)) {}
    Context context;
    Database database;
  };
  Settings quiet = settings_for(job, setup);
  quiet.progress = nullptr;
  const auto built = std::make_shared<Built>(std::move(quiet));
  Database database = built->database = run_job(job, built->context);
  database.owner = built;
  return database;
}

Database copy_to_huge_pages(Database database) {
  const auto copy = huge_page_bytes(database.bytes.size());
  std::ranges::copy(database.bytes, copy->data());
  database.bytes = copy->span();
  database.owner = copy;
  return database;
}

std::string checksum_of_files(const std::vector<std::string>& paths) {
  std::uint64_t sum = 0;
  for (const std::string& path : paths) {
    const detail::MappedFile file(path);
    sum = XXH3_64bits_withSeed(file.bytes().data(), file.bytes().size(), sum);
  }
  return fmt::format("{:016x}", sum);
}

}  // namespace searchbench::pdb
