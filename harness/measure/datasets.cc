#include "searchbench/harness/measure/datasets.h"

#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>

#include <algorithm>
#include <set>
#include <utility>

#include "searchbench/concepts/known_answer.h"
#include "searchbench/harness/embedded.h"
#include "searchbench/io/fields.h"
#include "searchbench/io/problem_file.h"
#include "searchbench/runtime/os/platform.h"
#include "searchbench/spec/quantities.h"

namespace searchbench::harness {
namespace {

namespace fs = std::filesystem;

std::vector<Dataset> read_catalog() {
  const Source source{"catalog", std::string(embedded_files().at("datasets/catalog.tsv"))};
  std::vector<Dataset> catalog;
  for (const Line& line : lines_of(source)) {
    if (line.number == 1) continue;
    std::vector<std::string> cells = absl::StrSplit(std::string(line.text), '\t');
    std::ranges::replace(cells, "-", "");
    catalog.push_back({cells.at(0), cells.at(1), cells.at(2), cells.at(3), cells.at(4), cells.at(5),
                       cells.at(6), cells.at(7)});
  }
  return catalog;
}

const Dataset* find_dataset(const std::string& name) {
  const auto found = std::ranges::find(datasets(), lower(name), &Dataset::name);
  return found == datasets().end() ? nullptr : &*found;
}

fs::path fetched_path(const Dataset& dataset) {
  if (!dataset.is_available()) {
    refuse(
        "the dataset {0} is not at {1}; run `scripts/fetch-datasets {0}`, or set SEARCHBENCH_DATA",
        dataset.name, dataset.path().string());
  }
  return dataset.path();
}

bool file_exists(const fs::path& path) {
  std::error_code name_too_long;
  return fs::exists(path, name_too_long);
}

Source source_of(const Dataset& dataset, const std::string& domain) {
  if (Spec::parse(dataset.domain).name != domain)
    refuse("the dataset {} is for {}, not {}", dataset.name, dataset.domain, domain);
  Source source{dataset.name, "", false, dataset.domain};
  if (dataset.file.empty()) return source;
  source.text = dataset.is_built_in() ? embedded_files().at("datasets/" + dataset.file)
                                      : read_source(fetched_path(dataset)).text;
  return source;
}

Workload open_dataset(const DomainEntry& entry, const Options& options, const Dataset& dataset,
                      Source source) {
  if (dataset.file.empty()) {
    const auto problem =
        entry.open({entry.descriptor, Spec::parse(dataset.domain)}, nullptr).problem;
    Workload workload{problem, problem->generate({.every_state = true}, {})};
    // Reading one instance checks the user's options against the dataset's.
    source.text = workload.instances.front().start;
    entry.open(options, &source);
    return workload;
  }
  Workload workload = entry.open(options, &source);
  const std::vector<std::string> answers =
      split_fields(workload.problem->takes_answers() ? dataset.answers : "");
  if (!answers.empty() && answers.size() != workload.instances.size()) {
    refuse("{} should hold {} instances; fetch it again", dataset.path().string(), answers.size());
  }
  for (std::size_t i = 0; i < answers.size(); ++i) set_reference(workload.instances[i], answers[i]);
  return workload;
}

// One word with a letter in it is more likely a mistyped name than an instance, unless it is as
// long as a cube's facelets.
Workload open_typed(const DomainEntry& entry, const Options& options, const std::string& text) {
  constexpr std::size_t kLongestName = 48;
  const Source source{"the instance", text, true};
  try {
    return entry.open(options, &source);
  } catch (const InputError& error) {
    const bool is_word = text.find_first_of(" ,\t\n") == std::string::npos &&
                         lower(text).find_first_of("abcdefghijklmnpqrstuvwyz") != std::string::npos;
    const bool is_path = text.find_first_of("./") != std::string::npos;
    const bool is_name = is_word && (is_path || text.size() <= kLongestName);
    if (!is_name || !std::string_view(error.what()).starts_with(quote(text) + ':')) throw;
    std::vector<std::string> known;
    for (const Dataset& dataset : datasets()) {
      if (Spec::parse(dataset.domain).name == options.name()) known.push_back(dataset.name);
    }
    if (known.empty() || is_path) {
      refuse("there is no file {}, and it is not an instance of {}{}", quote(text), options.name(),
             error.what() + quote(text).size());
    }
    refuse("{} (read as an instance of {}, {})", unknown_name("file or dataset", text, known),
           options.name(), error.what());
  }
}

// A domain's own file, such as a graph, may be a dataset too.
Options with_datasets_located(Options options) {
  for (const Option& option : options.descriptor().options) {
    if (option.kind != OptionKind::kFile || !options.given(option.name)) continue;
    const Dataset* dataset = find_dataset(options.text(option.name));
    if (dataset == nullptr || dataset->file.empty() || file_exists(options.path(option.name)))
      continue;
    if (dataset->is_built_in()) {
      options.supply(option.name, embedded_files().at("datasets/" + dataset->file));
    } else {
      options.locate(option.name, fetched_path(*dataset));
    }
  }
  return options;
}

bool lacks_own_file(const DomainEntry& entry, const Options& options) {
  return entry.paths_of_own_file && !options.given(entry.descriptor.options.at(0).name);
}

// Returns the name that a spec would give the domain's own file, from the request's folder. A
// dataset's file is a dataset too.
std::string find_own_file(const DomainEntry& entry, const Source& instances, bool is_dataset,
                          const WorkloadRequest& request) {
  std::vector<std::string> tried;
  for (const std::string& path : entry.paths_of_own_file(instances)) {
    const Dataset* dataset = is_dataset ? find_dataset(fs::path(path).filename()) : nullptr;
    if (dataset != nullptr) return dataset->name;
    const fs::path name = fs::path(request.instances).parent_path() / path;
    const fs::path plain = name.lexically_normal();
    std::error_code absent;
    // Behind a link, ".." is not the folder that its name suggests.
    if (fs::is_regular_file(request.folder / name, absent))
      return fs::equivalent(request.folder / name, request.folder / plain, absent) ? plain : name;
    tried.push_back(quote((request.folder / plain).string(), SIZE_MAX));
  }
  const Descriptor& domain = entry.descriptor;
  refuse("{}: {} needs its {}, {}; name it, as in {}(FILE)", instances.name, domain.name,
         domain.options[0].name,
         tried.empty() ? "which these instances do not name"
                       : "which is not at " + absl::StrJoin(tried, " or "),
         domain.name);
}

void keep_selected(std::vector<Instance>& instances, const std::string& select) {
  const auto numbers = parse_ranges(select, ',', std::ssize(instances), "instances");
  std::vector<Instance> kept;
  std::set<std::int64_t> seen;
  for (const auto number : numbers) {
    if (seen.insert(number).second) kept.push_back(std::move(instances[number - 1]));
  }
  instances = std::move(kept);
}

}  // namespace

fs::path Dataset::path() const { return detail::data_folder() / file; }

bool Dataset::is_available() const { return is_built_in() || file_exists(path()); }

const std::vector<Dataset>& datasets() {
  static const std::vector<Dataset> kCatalog = read_catalog();
  return kCatalog;
}

NamedWorkload open_workload(const Registry& registry, const WorkloadRequest& request) {
  Spec spec = Spec::parse(request.domain);
  const DomainEntry& entry = registry.domain(spec.name);
  Options options = with_datasets_located({entry.descriptor, spec, request.folder});
  const std::string& name = request.instances;

  std::optional<Source> source;
  const Dataset* dataset = nullptr;
  std::string file;
  if (request.text) {
    source = {name == "-" ? "standard input" : name, *request.text};
  } else if (name == "-" || (!name.empty() && file_exists(request.folder / name))) {
    file = request.folder / name;
    source = detail::read_problem_file(name == "-" ? name : file, entry.largest_file);
  } else if (dataset = find_dataset(name); dataset != nullptr) {
    source = source_of(*dataset, spec.name);
    if (!dataset->is_built_in()) file = dataset->path();
  }

  std::string domain = request.domain;
  if (lacks_own_file(entry, options) && (source || !name.empty())) {
    const std::string& key = entry.descriptor.options[0].name;
    if (!source) {
      refuse(
          "there is no file or dataset {0}; for a typed instance, {1} needs its {2}, as in "
          "{1}(FILE)",
          quote(name), spec.name, key);
    }
    spec.arguments.push_back({key, find_own_file(entry, *source, dataset != nullptr, request)});
    options = with_datasets_located({entry.descriptor, spec, request.folder});
    domain = spec.text();  // so that a worker reads the same file
  }

  NamedWorkload workload;
  if (dataset != nullptr) {
    workload = {open_dataset(entry, options, *dataset, std::move(source.value())), dataset->name};
  } else if (source) {
    workload = {entry.open(options, &*source), name};
  } else {
    workload = {name.empty() ? entry.open(options, nullptr) : open_typed(entry, options, name)};
  }
  workload.instance_file = file;
  workload.files = options.files();
  workload.request = {domain, name, request.select, request.folder};
  workload.registry = &registry;
  if (!request.select.empty()) keep_selected(workload.instances, request.select);
  return workload;
}

std::optional<std::string> own_file_named_by(const Registry& registry, const std::string& domain,
                                             const std::string& instance_file) {
  const Spec spec = Spec::parse(domain);
  const DomainEntry& entry = registry.domain(spec.name);
  // A pipe can be read only once.
  std::error_code absent;
  if (!lacks_own_file(entry, {entry.descriptor, spec}) ||
      !fs::is_regular_file(instance_file, absent))
    return std::nullopt;
  return find_own_file(entry, detail::read_problem_file(instance_file, entry.largest_file), false,
                       {.instances = instance_file});
}

}  // namespace searchbench::harness
