#include <map>
#include <tuple>

#include "searchbench/harness/measure/datasets.h"
#include "searchbench/harness/testing/program.h"

namespace searchbench::testing {
namespace {

using OrdinaryFiles = Experiment;

TEST_F(OrdinaryFiles, MayBeGzippedWhereverTheyAreNamed) {
  scratch_file(
      "square.tsp",
      "DIMENSION: 4\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n1 0 0\n2 3 4\n3 0 4\n4 3 0\n");
  scratch_file("lane.map", "...\n");
  scratch_file("lane.scen", "0 0 2 0\n");
  scratch_file("term.stu", "1 2\n");
  scratch_file("term.crs", "1 1\n2 1\n3 1\n");
  ASSERT_EQ(shell("gzip -f square.tsp lane.map lane.scen term.stu term.crs").code, 0);
  for (const auto& [command, cost] :
       {std::pair{"searchbench solve tsp square.tsp.gz", 14},
        {"cat square.tsp.gz | searchbench solve tsp -", 14},
        {"searchbench solve 'grid(lane.map.gz)' lane.scen.gz", 2},
        {"searchbench solve 'timetable(periods=2)' term.crs.gz -a backtrack", 16}})
    EXPECT_EQ(shell(fmt::format("{} --json", command)).records().at(0)["cost"], cost) << command;
  const Finished cut = shell("head -c 60 square.tsp.gz | searchbench solve tsp -");
  EXPECT_EQ(cut.code, 2);
  EXPECT_THAT(cut.err, HasSubstr("standard input: the gzip data is cut short"));
}

TEST_F(OrdinaryFiles, ARowOnAWallIsReportedByItselfInEveryCommand) {
  scratch_file("wall.map", "...\n.@.\n");
  scratch_file("wall.scen", "1 1 0 0 2\n0 0 2 1 3\n");
  const std::string job = "'grid(wall.map)' wall.scen";
  const Finished solved = shell("searchbench solve " + job + " --json");
  EXPECT_EQ(solved.code, 0);
  ASSERT_EQ(run("[[matrix]]\ndomain = 'grid(wall.map)'\ninstances = 'wall.scen'\nalgorithms = "
                "['astar', 'ucs']")
                .code,
            0);
  for (const std::vector<nlohmann::json>& records : {solved.records(), stored_records()}) {
    ASSERT_GE(records.size(), 2U);
    for (const nlohmann::json& record : records) {
      const bool is_on_wall = record["instance"] == "1";
      EXPECT_EQ(record["status"], is_on_wall ? "incomplete" : "solved");
      if (!is_on_wall) continue;
      EXPECT_THAT(record["note"].get<std::string>(),
                  HasSubstr("wall.scen:1: the cell at x=1 and y=1 is blocked"));
    }
  }
  EXPECT_EQ(shell("searchbench audit " + job + " -H octile").code, 0);
  EXPECT_EQ(shell("searchbench audit " + job + " -H octile --select 1").code, 2);
  EXPECT_EQ(shell("searchbench solve " + job + " --select 1 --trace-html wall.html").code, 0);
  EXPECT_EQ(shell("searchbench solve 'grid(wall.map)' '1 1 0 0'").code, 2);
}

TEST_F(OrdinaryFiles, ADistanceWithDecimalsIsMetWithinItsRounding) {
  scratch_file("thirds.txt", "a b 0.333333\nc d 2000000\ne f 2000000.5\n");
  scratch_file(
      "thirds.queries",
      "a b 0.33\na b 0.3\na b 0.330\na b 0\nc d 2000001.0\ne f 2000010.5\ne f 2000030.5\n");
  std::string statuses;
  for (const nlohmann::json& record :
       shell("searchbench solve 'graph(thirds.txt)' thirds.queries --json").records())
    statuses += record["status"].get<std::string>() + ' ';
  EXPECT_EQ(statuses, "solved solved wrong wrong wrong solved wrong ");
}

TEST_F(OrdinaryFiles, SpecsTakeSizesByPositionAndErrorsOfferOnlyWhatIsNear) {
  for (const auto& [typed, stored] : {std::pair{"connect4(4,3)", "connect4(width=4,height=3)"},
                                      {"connect4(height=3,width=4)", "connect4(width=4,height=3)"},
                                      {"connect4(7,2)", "connect4(height=2)"}})
    EXPECT_EQ(shell(fmt::format("searchbench solve '{}' --json", typed)).records().at(0)["domain"],
              stored);
  const std::string solve = "searchbench solve tiles '1 2 3 0' ";
  EXPECT_THAT(shell(solve + "-H 'misplaced(2)'").err, HasSubstr("misplaced takes no options"));
  EXPECT_THAT(shell(solve + "-a xys").err, HasSubstr("unknown algorithm 'xys'; choose from"));
  EXPECT_THAT(shell(solve + "-a bidi").err, HasSubstr("did you mean 'bidirectional'"));
}

TEST_F(OrdinaryFiles, WrongFaceletsAreNotTakenForAFileName) {
  const std::string error =
      shell("searchbench solve 'cube(3)' RUUUUUUUURRRRRRRRRFFFFFFFFFDDDDDDDDDLLLLLLLLLBBBBBBBBB")
          .err;
  EXPECT_THAT(error, HasSubstr("8 of U and 10 of R"));
  EXPECT_THAT(error, ::testing::Not(HasSubstr("dataset")));
}

TEST(Catalog, GivesEachBestKnownCostItsSource) {
  std::map<std::string, std::string> answers;
  for (const harness::Dataset& dataset : harness::datasets()) {
    if (dataset.summary.find("best known") == std::string::npos) continue;
    EXPECT_THAT(dataset.summary, HasSubstr("best known cost, from ")) << dataset.name;
    answers[dataset.name] = dataset.answers;
  }
  EXPECT_EQ(answers["yor-f-83.stu"], "34.4049");
  EXPECT_EQ(answers["hec-s-92.stu"], "10.0337");
}

TEST(Catalog, AnswersKeepTheirRounding) {
  SKIP_WITHOUT_DATA("timetabling/sta-f-83.stu");
  const nlohmann::json record =
      shell("searchbench solve timetable sta-f-83.stu -a 'anneal(steps=0)' --json").records().at(0);
  EXPECT_DOUBLE_EQ(record["reference_tolerance"].get<double>(), 0.005);
  EXPECT_FALSE(record.contains("suboptimality"));
}

// Battleground's scenarios do not all fit the map that is published with them: 7 rows end on a
// wall, and 55 list a length below the shortest path's. The replayed path must then be the longer
// one.
TEST(HeavyPublicScenarios, AgreeToTheirTwoDecimals) {
  for (const auto& [map, agreeing, on_walls, too_short] :
       {std::tuple{"AR0011SR", 1280, 0, 0}, {"battleground", 1175, 7, 55}}) {
    SKIP_WITHOUT_DATA(fmt::format("grids/{}.map.scen", map));
    SKIP_WITHOUT_DATA(fmt::format("grids/{}.map", map));
    const Finished finished =
        shell(fmt::format("searchbench solve 'grid({0}.map)' {0}.map.scen --json", map));
    EXPECT_EQ(finished.code, too_short > 0 ? 1 : 0);
    std::map<std::string, int> counts;
    for (const nlohmann::json& record : finished.records()) {
      const auto status = record["status"].get<std::string>();
      ++counts[record.value("suboptimality", 0.0) == 1 ? "agrees" : status];
      if (status != "wrong") continue;
      EXPECT_GT(record["cost"], record["reference_cost"]);
    }
    EXPECT_EQ(counts["agrees"], agreeing);
    EXPECT_EQ(counts["incomplete"], on_walls);
    EXPECT_EQ(counts["wrong"], too_short);
  }
}

}  // namespace
}  // namespace searchbench::testing
