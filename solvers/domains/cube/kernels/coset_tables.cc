#include "searchbench/domains/cube/kernels/coset_tables.h"

#include <cmath>

#include "searchbench/domains/cube/kernels/coset_expander.h"
#include "searchbench/domains/cube/reader.h"
#include "searchbench/search/parallel/idastar.h"
#include "searchbench/spec/quantities.h"

namespace searchbench::cube {
namespace {

using pieces::PieceDomain;
using pieces::Position;

// Cubes form a group, so one table gives the distance between any two.
class CosetHeuristic {
 public:
  CosetHeuristic(const PieceDomain& domain, std::shared_ptr<const CosetTable> table)
      : domain_(domain),
        table_(std::move(table)),
        from_goal_(VectorCube::of(domain.goal()).inverse()) {}

  static HeuristicProperties properties() { return {Known::kYes, Known::kUnknown}; }
  CosetHeuristic adapted_to(const PieceDomain& domain) const { return {domain, table_}; }
  int estimate(const Position& state) const { return table_->estimate(relative(state)); }

  Outcome<PieceDomain> search(const Position& start, Context& context) const {
    return detail::deepen(domain_, CosetExpander(*table_, relative(start)), start, properties(),
                          context, {});
  }

 private:
  VectorCube relative(const Position& state) const {
    return from_goal_.then(VectorCube::of(state));
  }

  PieceDomain domain_;
  std::shared_ptr<const CosetTable> table_;
  VectorCube from_goal_;
};

Kind kind_in(const PieceDomain& domain) {
  return kind_of(Options(descriptor(), Spec::parse(domain.pattern_rules().domain)));
}

std::string identity_of(Kind kind, CosetDetail detail) { return kind.spec() + ';' + detail.text(); }

// The spec names the table by the fewest mebibytes that it fits in.
pdb::BuildJob job_of(Kind kind, CosetDetail detail) {
  const auto bytes = static_cast<double>(detail.shape().bytes());
  const auto build = [kind, detail](Context& context) {
    std::optional<pdb::Database> database =
        pdb::build_symmetric_table(Cosets(detail).space(kind), context);
    if (database) database->identity = identity_of(kind, detail);
    return database;
  };
  return {identity_of(kind, detail), fmt::format("pdb(memory={}MiB)", std::ceil(bytes / (1 << 20))),
          bytes, build, true};
}

std::filesystem::path file_in(const Options& options) {
  return options.folder() / options.list("file").at(0);
}

std::optional<CosetDetail> detail_in(Kind kind, const Options& options) {
  const std::size_t files = options.list("file").size();
  if (kind.side != 3 || options.given("patterns") || options.given("partition") ||
      options.changed("bits") || files + (options.given("memory") ? 1 : 0) != 1)
    return std::nullopt;
  if (files == 0)
    return CosetDetail::within(static_cast<double>(parse_bytes(options.text("memory"))));
  const std::string identity = pdb::identity_in(file_in(options));
  for (const CosetDetail detail : CosetDetail::all()) {
    if (identity == identity_of(kind, detail)) return detail;
  }
  return std::nullopt;
}

class CosetTables final : public pieces::OwnTables {
 public:
  // A table takes as much memory to use as to build.
  std::optional<SetupJob> job_for(const PieceDomain& domain,
                                  const Options& options) const override {
    const std::optional<CosetDetail> detail = detail_in(kind_in(domain), options);
    if (!detail) return std::nullopt;
    return SetupJob{"the table of " + options.canonical(),
                    static_cast<double>(detail->shape().bytes())};
  }

  AnyHeuristic<PieceDomain> make(const PieceDomain& domain, const Options& options,
                                 const Settings& setup) const override {
    const Kind kind = kind_in(domain);
    const CosetDetail detail = detail_in(kind, options).value();
    pdb::Database database = options.given("file")
                                 ? pdb::load_to_huge_pages(file_in(options))
                                 : pdb::load_or_build(job_of(kind, detail), setup);
    return AnyHeuristic<PieceDomain>::of(CosetHeuristic(
        domain, std::make_shared<const CosetTable>(kind, Cosets(detail), std::move(database))));
  }

  Outcome<PieceDomain> search(const AnyHeuristic<PieceDomain>& heuristic, const Position& start,
                              Context& context) const override {
    return heuristic.as<CosetHeuristic>()->search(start, context);
  }

  std::optional<pdb::BuildJob> build_job(const PieceDomain& domain,
                                         const DatabaseRequest& request) const override {
    constexpr std::string_view kPrefix = "memory=";
    const Kind kind = kind_in(domain);
    if (kind.side != 3 || !request.pattern.starts_with(kPrefix)) return std::nullopt;
    if (request.regions || request.bits != DatabaseRequest().bits)
      refuse("a table that is chosen by memory has no regions, and bits of its own");
    const std::optional<CosetDetail> detail = CosetDetail::within(
        static_cast<double>(parse_bytes(request.pattern.substr(kPrefix.size()))));
    if (!detail)
      refuse("the smallest such table is {}", job_of(kind, CosetDetail::all().front()).heuristic);
    return job_of(kind, *detail);
  }
};

}  // namespace

std::shared_ptr<const pieces::OwnTables> coset_tables() { return std::make_shared<CosetTables>(); }

}  // namespace searchbench::cube
