#include <absl/strings/str_join.h>

#include "searchbench/domains/common/tasks/piece_problem.h"
#include "searchbench/domains/cube/kernels/coset_tables.h"
#include "searchbench/domains/cube/reader.h"
#include "searchbench/domains/cube/rules.h"

namespace searchbench {
namespace cube {
namespace {

class CubeNotation final : public pieces::Notation {
 public:
  explicit CubeNotation(Kind kind) : kind_(kind), turns_(turns_of(kind)) {}

  pieces::Position position_of(const std::string& typed) const override {
    const std::string start = canonical(kind_, typed);
    return position_in(
        kind_, is_facelets(kind_, start) ? start : facelets_after(kind_, turns_in(start).value()));
  }

  // In the quarter metric, two equal quarter turns are written as a half turn.
  std::string solution_text(const std::string& /*start*/,
                            std::span<const pieces::PieceDomain::Move> moves) const override {
    std::vector<std::string> names;
    for (std::size_t i = 0; i < moves.size(); ++i) {
      Turn turn = turns_[moves[i]];
      if (kind_.is_quarter_metric && i + 1 < moves.size() && moves[i + 1] == moves[i]) {
        turn.quarters = 2;
        ++i;
      }
      names.push_back(turn.text());
    }
    return absl::StrJoin(names, " ");
  }

  std::string obstacle_in(const pieces::Position& position) const override {
    return why_unsolvable(kind_, position);
  }

 private:
  Kind kind_;
  std::vector<Turn> turns_;
};

// A table of over a few hundred megabytes is built only when the user asks for it.
void choose_tables(pieces::PieceParts& parts) {
  const std::string benefit =
      "is several times as fast on a deep cube, once its table is built: 2.4 GiB of memory and "
      "of disk, and about two minutes of processor time";
  parts.default_heuristic = "pdb(memory=32MiB)";
  parts.escalations = {{5'000'000, "pdb(memory=320MiB)", "-H 'pdb(memory=2.4GiB)' " + benefit}};
  parts.larger_tables = {{"idastar", "pdb(memory=2.4GiB)", benefit}};
}

}  // namespace
}  // namespace cube

void register_cube(Registry& registry) {
  const auto open = [&registry](const Options& options, const Source* source) {
    const cube::Kind kind = cube::kind_of(options);
    const auto text = [kind](const pieces::Position& position) {
      return facelets_of(kind, position);
    };
    pdb::PatternRules patterns{.domain = kind.spec()};
    if (kind.side == 3) patterns.partitions = {{"korf", {"1-8", "9-14", "15-20"}}};
    pieces::PieceParts parts{
        .spec = kind.spec(),
        .domain = {cube::puzzle_of(kind), patterns, text, cube::columns_of(kind)},
        .notation = std::make_shared<cube::CubeNotation>(kind),
        .rules = std::make_shared<cube::PlainRules>(kind),
        .takes_answers = kind.side == 3 && !kind.is_quarter_metric};
    if (kind.side == 3) cube::choose_tables(parts);
    Workload workload{pieces::make_problem(registry, std::move(parts))};
    if (source != nullptr) workload.instances = cube::read_cubes(*source, kind, workload.remarks);
    return workload;
  };
  registry.add(DomainEntry{cube::descriptor(), Family::kPath, open});
  registry.provide("cube", cube::coset_tables());
}

}  // namespace searchbench
