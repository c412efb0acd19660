#include "searchbench/core/os/platform.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <malloc.h>
#include <sched.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <fstream>
#include <memory>
#include <new>
#include <random>
#include <utility>
#include <vector>

#include "searchbench/core/text.h"

namespace searchbench::detail {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(std::string_view action, const fs::path& path, int error = errno) {
  refuse("cannot {} {}: {}", action, path.string(), std::strerror(error));
}

bool write_all(int descriptor, std::span<const std::byte> bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return false;
    bytes = bytes.subspan(static_cast<std::size_t>(std::max<ssize_t>(written, 0)));
  }
  return true;
}

using FileParts = std::initializer_list<std::span<const std::byte>>;

bool write_parts(int descriptor, FileParts parts) {
  return std::ranges::all_of(parts, [&](auto part) { return write_all(descriptor, part); });
}

// Random, since process ids repeat among the machines and containers that share a folder.
std::string draft_name() {
  std::random_device random;
  return fmt::format("searchbench-{:08x}{:08x}.part", random(), random());
}

bool is_draft_name(const std::string& name) {
  return fnmatch("searchbench-????????????????.part", name.c_str(), 0) == 0;
}

// A writer keeps its draft locked, so one that can be locked was left by a process that was killed.
void remove_dead_drafts(const fs::path& folder) {
  std::error_code unlisted;
  for (fs::directory_iterator entry(folder, unlisted), end; entry != end;
       entry.increment(unlisted)) {
    const fs::path& path = entry->path();
    if (!is_draft_name(path.filename())) continue;
    const int descriptor = open(path.c_str(), O_WRONLY | O_NONBLOCK | O_NOFOLLOW | O_CLOEXEC);
    if (descriptor < 0) continue;
    if (flock(descriptor, LOCK_EX | LOCK_NB) == 0) unlink(path.c_str());
    close(descriptor);
  }
}

// False if another process took the draft for dead: before it was locked, or because the file
// system's locks hold on one machine only.
bool replace_by_draft(const fs::path& target, FileParts parts, const fs::path& named) {
  const fs::path draft = target.parent_path() / draft_name();
  const int descriptor = open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (descriptor < 0) fail("write", named);
  flock(descriptor, LOCK_EX | LOCK_NB);
  const bool done = write_parts(descriptor, parts) && fsync(descriptor) == 0 &&
                    rename(draft.c_str(), target.c_str()) == 0;
  const int reason = errno;
  const bool was_taken = !done && unlink(draft.c_str()) != 0 && errno == ENOENT;
  close(descriptor);
  if (!done && !was_taken) fail("write", named, reason);
  return done;
}

void write_in_place(const fs::path& path, int mode, FileParts parts) {
  const int descriptor = open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | mode, 0666);
  if (descriptor < 0) fail("write", path);
  const bool written = write_parts(descriptor, parts);
  const int reason = errno;
  if (close(descriptor) != 0) fail("write", path);
  if (!written) fail("write", path, reason);
}

// What follows the colon on the first line that starts with `key`.
std::string proc_field(const char* file, std::string_view key) {
  std::ifstream stream(file);
  for (std::string line; std::getline(stream, line);) {
    if (line.starts_with(key)) return std::string(trim(line.substr(line.find(':') + 1)));
  }
  return "";
}

std::size_t proc_bytes(const char* file, std::string_view key) {
  return std::strtoull(proc_field(file, key).c_str(), nullptr, 10) * 1024;
}

// A limit may be set on this process's control group or on any above it.
std::vector<fs::path> control_groups() {
  std::vector<fs::path> groups = {"/sys/fs/cgroup"};
  const std::string own = proc_field("/proc/self/cgroup", "0::");
  for (const fs::path& part : fs::path(own.empty() ? own : own.substr(1)).relative_path()) {
    groups.push_back(groups.back() / part);
  }
  return groups;
}

fs::path xdg_folder(const char* variable, const char* fallback) {
  const char* base = std::getenv(variable);
  if (base != nullptr && *base == '/') return fs::path(base) / "searchbench";
  const char* home = std::getenv("HOME");
  if (home == nullptr) refuse("set {} or HOME, to say where files are kept", variable);
  return fs::path(home) / fallback / "searchbench";
}

std::size_t whole_huge_pages(std::size_t bytes) {
  return (bytes + kHugePage - 1) / kHugePage * kHugePage;
}

}  // namespace

void* map_pages(std::size_t bytes) {
  // Huge pages need aligned addresses: map one more and trim both ends.
  const std::size_t length = whole_huge_pages(bytes);
  void* raw =
      mmap(nullptr, length + kHugePage, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (raw == MAP_FAILED) throw std::bad_alloc();
  const auto address = reinterpret_cast<std::uintptr_t>(raw);
  const std::size_t lead = whole_huge_pages(address) - address;
  char* pages = static_cast<char*>(raw) + lead;
  if (lead > 0) munmap(raw, lead);
  munmap(pages + length, kHugePage - lead);
  madvise(pages, length, MADV_HUGEPAGE);
  return pages;
}

void unmap_pages(void* pages, std::size_t bytes) { munmap(pages, whole_huge_pages(bytes)); }

void discard_pages(void* pages, std::size_t bytes) { madvise(pages, bytes, MADV_DONTNEED); }

MappedFile::MappedFile(const fs::path& path) {
  std::error_code error;
  const std::size_t size = fs::file_size(path, error);
  if (error) fail("read", path, error.value());
  if (size == 0) return;
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) fail("read", path);
  void* pages = mmap(nullptr, size, PROT_READ, MAP_SHARED | MAP_POPULATE, descriptor, 0);
  const int reason = errno;
  close(descriptor);
  if (pages == MAP_FAILED) fail("map", path, reason);
  bytes_ = {static_cast<const std::byte*>(pages), size};
}

MappedFile::~MappedFile() {
  if (!bytes_.empty()) munmap(const_cast<std::byte*>(bytes_.data()), bytes_.size());
}

void write_atomically(const fs::path& path,
                      std::initializer_list<std::span<const std::byte>> parts) {
  // Renaming over a link or a device such as /dev/stdout would replace it.
  if (fs::exists(path) && !fs::is_regular_file(path)) return write_in_place(path, O_TRUNC, parts);
  const fs::path target = fs::weakly_canonical(fs::absolute(path));
  remove_dead_drafts(target.parent_path());
  while (!replace_by_draft(target, parts, path)) continue;
}

void write_atomically(const fs::path& path, std::string_view text) {
  write_atomically(path, {std::as_bytes(std::span(text))});
}

void require_writable_folder(const fs::path& folder) {
  const fs::path named = folder.empty() ? "." : folder;
  std::error_code error;
  fs::create_directories(named, error);
  if (error) fail("create the folder", named, error.value());
  if (access(named.c_str(), W_OK | X_OK) != 0) fail("write in", named);
}

FileLock::FileLock(const fs::path& path)
    : descriptor_(open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666)) {
  if (descriptor_ < 0) fail("write", path);
}

FileLock::~FileLock() { close(descriptor_); }

bool FileLock::try_lock() const {
  return flock(descriptor_, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

void append_to_file(const fs::path& path, std::string_view text) {
  write_in_place(path, O_APPEND, {std::as_bytes(std::span(text))});
}

void* load_symbol(const std::string& library, const char* name) {
  void* handle = dlopen(library.c_str(), RTLD_NOW | RTLD_LOCAL);
  void* symbol = handle != nullptr ? dlsym(handle, name) : nullptr;
  if (symbol == nullptr) refuse("it cannot be loaded: {}", dlerror());
  return symbol;
}

int usable_cores() {
  cpu_set_t allowed;
  int cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                  ? CPU_COUNT(&allowed)
                  : static_cast<int>(sysconf(_SC_NPROCESSORS_ONLN));
  for (const fs::path& group : control_groups()) {
    double quota = 0;
    double period = 0;
    if (std::ifstream(group / "cpu.max") >> quota >> period) {
      cores = std::min(cores, static_cast<int>(std::ceil(quota / period)));
    }
  }
  return cores;
}

std::size_t usable_memory() {
  std::size_t bytes = proc_bytes("/proc/meminfo", "MemAvailable");
  for (const fs::path& group : control_groups()) {
    if (std::size_t limit = 0; std::ifstream(group / "memory.max") >> limit) {
      bytes = std::min(bytes, limit);
    }
  }
  return bytes;
}

double process_cpu_seconds() {
  timespec time{};
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) + (static_cast<double>(time.tv_nsec) * 1e-9);
}

Resident resident_bytes(const std::string& process) {
  std::size_t size = 0;
  std::size_t resident = 0;
  std::size_t shared = 0;
  std::ifstream("/proc/" + process + "/statm") >> size >> resident >> shared;
  const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  return {resident * page, (resident - shared) * page};
}

std::size_t peak_resident_bytes() { return proc_bytes("/proc/self/status", "VmHWM"); }

void reset_peak_resident_bytes() {
  malloc_trim(0);  // or what an earlier search freed would count towards the next
  std::ofstream("/proc/self/clear_refs") << "5";
}

std::string processor_name() { return proc_field("/proc/cpuinfo", "model name"); }

double load_average() {
  double load = 0;
  getloadavg(&load, 1);
  return load;
}

bool is_terminal(int descriptor) { return isatty(descriptor) != 0; }

fs::path cache_folder() { return xdg_folder("XDG_CACHE_HOME", ".cache"); }

fs::path data_folder() {
  const char* folder = std::getenv("SEARCHBENCH_DATA");
  if (folder != nullptr && *folder != '\0') return folder;
  return xdg_folder("XDG_DATA_HOME", ".local/share");
}

}  // namespace searchbench::detail
