#include "searchbench/abstraction/database_set.h"

#include <absl/strings/str_split.h>

#include <algorithm>
#include <set>
#include <utility>

#include "searchbench/abstraction/database_file.h"
#include "searchbench/abstraction/pattern_choice.h"
#include "searchbench/abstraction/value_compression.h"
#include "searchbench/spec/quantities.h"

namespace searchbench::pdb {
namespace {

constexpr std::size_t kMaxDatabases = 64;
constexpr std::size_t kLookUpBatch = 512;
constexpr std::string_view kBuildMark = ";build=";

// A projection whose one goal is the image of a given state.
class Retargeted final : public Projection {
 public:
  Retargeted(const Projection& original, const std::byte* state) : original_(original) {
    original.rank_all({state, 0, 1}, &goal_);
  }

  std::vector<ranking::Rank> goals() const override { return {goal_}; }

  double entries() const override { return original_.entries(); }
  void rank_all(StateList states, ranking::Rank* ranks) const override {
    original_.rank_all(states, ranks);
  }
  std::unique_ptr<ranking::Space> backward_space() const override {
    return original_.backward_space();
  }
  bool has_unit_costs() const override { return original_.has_unit_costs(); }
  double cost_unit() const override { return original_.cost_unit(); }

 private:
  const Projection& original_;
  ranking::Rank goal_ = 0;
};

// A mapped file lies on small pages, and in a large one each look-up would miss the TLB too.
Database on_huge_pages(Database database, const Settings& setup) {
  constexpr std::size_t kMinBytes = 16 << 20;
  const std::size_t size = database.bytes.size();
  if (size < kMinBytes || size > setup.memory_limit / 4 || setup.tables != nullptr) return database;
  return copy_to_huge_pages(std::move(database));
}

struct StoredDatabase {
  Recipe recipe;
  Database database;
};

// A file may outlive a build of its plug-in, since the user vouches for it by naming it.
StoredDatabase open_file(const Patterns& patterns, const std::filesystem::path& path) {
  Database database = load(path);
  const auto without_build = [](const std::string& identity) {
    return identity.substr(0, identity.find(kBuildMark));
  };
  if (database.domain() != patterns.rules.domain)
    refuse("{} was built for {}, not {}", path.string(), database.domain(), patterns.rules.domain);
  const std::vector<std::string> parts = absl::StrSplit(database.identity, ';');
  const Spec spec = Spec::parse(parts.size() > 1 ? parts[1] : "pdb");
  if (spec.arguments.empty()) refuse("{} is corrupt: it names no pattern", path.string());
  const PatternRules& rules = patterns.rules;
  Recipe recipe(patterns, parse_pattern(spec.arguments[0].value, rules.pieces, rules.pieces_name),
                database.bits);
  if (without_build(recipe.identity()) != without_build(database.identity) ||
      recipe.projection()->entries() != static_cast<double>(database.summary.entries))
    refuse("{} was built for another definition of {}", path.string(), rules.domain);
  return {std::move(recipe), std::move(database)};
}

void require_sum_is_admissible(const PatternRules& rules, std::span<const Pattern> patterns) {
  if (patterns.size() > kMaxDatabases) refuse("pdb takes {} patterns at most", kMaxDatabases);
  std::set<int> taken;
  for (const Pattern& pattern : patterns) {
    for (const int piece : pattern) {
      if (taken.insert(piece).second || !rules.is_additive) continue;
      refuse(
          "two patterns have number {} of the {}, so their sum could overestimate; use "
          "max(pdb(...), pdb(...)) for overlapping ones",
          piece, rules.pieces_name);
    }
  }
}

std::vector<std::string> pattern_texts(const PatternRules& rules, const Options& options) {
  if (!options.given("partition")) return options.list("patterns");
  if (options.given("patterns")) refuse("pdb takes patterns or a partition, and not both");
  if (rules.partitions.empty())
    refuse("{} has no published partition; name the patterns", rules.domain);
  std::vector<std::string> names;
  for (const auto& [name, texts] : rules.partitions) {
    if (name == options.text("partition")) return texts;
    names.push_back(name);
  }
  refuse("{}", unknown_name("partition", options.text("partition"), names));
}

}  // namespace

Recipe::Recipe(const Patterns& patterns, Pattern pattern, unsigned bits)
    : pattern_(std::move(pattern)), bits_(bits) {
  if (bits != 8 && bits != 4 && bits != 2) refuse("bits is 8, 4 or 2");
  if (patterns.entries(pattern_) > ranking::kMaxStates)
    refuse("the pattern {} has more than 2^60 entries", pattern_text(pattern_));
  projection_ = patterns.project(pattern_);
  identity_ = patterns.rules.domain + ';' + heuristic();
  if (!patterns.rules.checksum.empty()) identity_ += ";definition=" + patterns.rules.checksum;
  if (!patterns.build.empty()) identity_ += std::string(kBuildMark) + patterns.build;
}

std::string Recipe::heuristic() const {
  return fmt::format("pdb({}{})", pattern_text(pattern_),
                     bits_ == 8 ? "" : fmt::format(",bits={}", bits_));
}

double Recipe::bytes_to_build() const { return distance_table_bytes(*projection_); }

std::optional<Database> Recipe::build(Context& context) const {
  std::optional<DistanceTable> table = find_distances(*projection_, context);
  if (!table) return std::nullopt;
  Database database = compress(std::move(*table), bits_);
  database.identity = identity_;
  return database;
}

Descriptor descriptor() {
  return {
      "pdb",
      "Pattern databases, built on first use and cached, for any puzzle that has patterns. They "
      "are added where that is admissible, and otherwise the largest counts.",
      "Culberson and Schaeffer 1998; Korf 1997",
      {Option::text("patterns", "sets of pieces, from 1, as in pdb(1-6, 7-12) or pdb(1-2+5-7)")
           .positional()
           .repeated(),
       Option::size("memory", "choose patterns whose tables take at most this, as in 64MiB", ""),
       Option::file("file", "a database from `pdb build --out`; may be repeated").repeated(),
       Option::choice("bits",
                      "bits for each entry; fewer save memory, but may lower some estimates;\n"
                      "auto is 8, or 4 with memory= or partition= where the largest table counts",
                      {"auto", "8", "4", "2"}),
       Option::text("partition",
                    "published patterns: on cube(3), korf is the corners and two sets of 6 edges"),
       Option::flag("inverse",
                    "also look up the inverse of each state, on TopSpin, cubes and puzzles from "
                    "files")}};
}

std::vector<Recipe> recipes_in(const Patterns& patterns, const Options& options) {
  const PatternRules& rules = patterns.rules;
  const bool has_memory = options.given("memory");
  if (options.changed("inverse") && !patterns.invert)
    refuse("inverse=true needs a puzzle whose moves permute pieces that all differ, unlike {}",
           rules.domain);
  const std::vector<std::string> texts = pattern_texts(rules, options);
  if (has_memory && (!texts.empty() || options.given("file")))
    refuse("pdb(memory=) chooses its own patterns; leave out the others");
  if (!has_memory && texts.empty() && !options.given("file"))
    refuse("pdb needs patterns, a memory or a file, as in pdb(1-4) or pdb(memory=64MiB)");
  if (!has_memory && texts.empty() && options.given("bits"))
    refuse("a database file has its own bits; set them with `pdb build`");

  const unsigned usual_bits = has_memory || options.given("partition") ? chosen_bits(rules) : 8;
  const bool names_bits = options.given("bits") && options.text("bits") != "auto";
  const unsigned bits = names_bits ? options.integer("bits") : usual_bits;
  std::vector<Pattern> chosen;
  if (has_memory) {
    const auto bytes = static_cast<double>(parse_bytes(options.text("memory")));
    chosen = choose_patterns(patterns, std::min(bytes * 8 / bits, 0x1p50));
  }
  for (const std::string& text : texts)
    chosen.push_back(parse_pattern(text, rules.pieces, rules.pieces_name));
  const std::size_t cached = chosen.size();
  for (const std::string& file : options.list("file"))
    chosen.push_back(open_file(patterns, options.folder() / file).recipe.pattern());
  require_sum_is_admissible(rules, chosen);

  std::vector<Recipe> recipes;
  recipes.reserve(cached);
  for (std::size_t i = 0; i < cached; ++i) recipes.emplace_back(patterns, chosen[i], bits);
  return recipes;
}

DatabaseSet::DatabaseSet(const Patterns& patterns, const Options& options, const Settings& setup)
    : is_additive_(patterns.rules.is_additive) {
  for (const std::string& file : options.list("file")) {
    StoredDatabase stored = open_file(patterns, options.folder() / file);
    add(stored.recipe.projection(), on_huge_pages(std::move(stored.database), setup));
  }
  for (const Recipe& recipe : recipes_in(patterns, options)) {
    const BuildJob job{recipe.identity(), recipe.heuristic(), recipe.bytes_to_build(),
                       [&](Context& context) { return recipe.build(context); }};
    add(recipe.projection(), on_huge_pages(load_or_build(job, setup), setup));
  }
  direct_terms_ = terms_.size();
  for (std::size_t term = 0; term < direct_terms_ && options.changed("inverse"); ++term)
    add(patterns.invert(terms_[term].projection), terms_[term].database);
}

DatabaseSet DatabaseSet::towards(const std::byte* state, const Settings& setup) const {
  DatabaseSet other = *this;
  other.terms_.clear();
  for (const Term& term : std::span(terms_).first(direct_terms_)) {
    const Retargeted retargeted(*term.projection, state);
    const auto build = [&](Context& context) -> std::optional<Database> {
      std::optional<DistanceTable> table = find_distances(retargeted, context);
      if (!table) return std::nullopt;
      return compress(std::move(*table), term.database.bits);
    };
    other.add(term.projection, build_in_memory({"", "a database towards the start",
                                                distance_table_bytes(retargeted), build},
                                               setup));
  }
  return other;
}

void DatabaseSet::add(std::shared_ptr<const Projection> projection, Database database) {
  Term& term = terms_.emplace_back(Term{std::move(projection), std::move(database)});
  term.estimate_of_code.fill(kDeadEnd);
  std::ranges::copy(term.database.levels.distances, term.estimate_of_code.begin());
}

void DatabaseSet::estimate_all(StateList states, std::int32_t* estimates) const {
  std::array<std::int32_t, kLookUpBatch> parts;
  estimate_by(0, states, estimates);
  for (std::size_t database = 1; database < terms_.size(); ++database) {
    for (std::size_t first = 0; first < states.count; first += parts.size()) {
      const std::size_t count = std::min(parts.size(), states.count - first);
      estimate_by(database, {states[first], states.stride, count}, parts.data());
      for (std::size_t i = 0; i < count; ++i) {
        std::int32_t& estimate = estimates[first + i];
        estimate = is_additive_ ? estimate + parts[i] : std::max(estimate, parts[i]);
      }
    }
  }
}

void DatabaseSet::estimate_by(std::size_t database, StateList states,
                              std::int32_t* estimates) const {
  constexpr std::size_t kRankedTogether = 8;
  const Term& term = terms_[database];
  std::array<ranking::Rank, kLookUpBatch> ranks;
  for (std::size_t first = 0; first < states.count; first += ranks.size()) {
    const std::size_t count = std::min(ranks.size(), states.count - first);
    for (std::size_t done = 0; done < count; done += kRankedTogether) {
      const std::size_t end = std::min(count, done + kRankedTogether);
      term.projection->rank_all({states[first + done], states.stride, end - done}, &ranks[done]);
      for (std::size_t i = done; i < end; ++i) __builtin_prefetch(term.database.address(ranks[i]));
    }
    for (std::size_t i = 0; i < count; ++i)
      estimates[first + i] = term.estimate_of_code[term.database.at(ranks[i])];
  }
}

HeuristicProperties DatabaseSet::properties() const {
  const bool is_exact =
      std::ranges::all_of(terms_, [](const Term& term) { return term.database.levels.is_exact; });
  // A move can change the inverse beyond recognition.
  return {Known::kYes, is_exact && terms_.size() == direct_terms_ ? Known::kYes : Known::kUnknown};
}

bool DatabaseSet::finds_dead_ends() const {
  return std::ranges::any_of(terms_,
                             [](const Term& term) { return term.database.levels.has_dead_ends; });
}

}  // namespace searchbench::pdb
