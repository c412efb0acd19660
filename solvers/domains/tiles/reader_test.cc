#include "searchbench/domains/tiles/reader.h"

#include "searchbench/testing/solving.h"

namespace searchbench::testing {
namespace {

// The spec, then each instance as name/board/length.
std::string read(const std::string& text, const std::string& spec = "tiles", bool typed = false) {
  try {
    const auto [puzzle, instances] =
        tiles::read_boards({"file", text, typed}, {tiles::descriptor(), Spec::parse(spec)});
    std::string summary = puzzle.spec();
    for (const Instance& one : instances) {
      summary += fmt::format(" {}/{}/{}", one.name, one.start, one.reference.value_or(-1));
    }
    return summary;
  } catch (const InputError& error) {
    return error.what();
  }
}

TEST(TileReader, EveryWayOfWritingOneBoard) {
  for (const std::string text :
       {"8 6 7 2 5 4 3 0 1", "8,6,7,2,5,4,3,0,1,\r\n,,,\r\n", "\uFEFF8;6;7;2;5;4;3;_;1",
        "867254301\n", "\"8\"\t\"6\"\t\"7\"\t\"2\"\t\"5\"\t\"4\"\t\"3\"\t\"0\"\t\"1\"",
        "[[8, 6, 7], [2, 5, 4], [3, 0, 1]]", "# hard\n3\n8 6 7\n\n2 5 4 # middle\n3 X 1\n",
        "3 3\r8 6 7\r2 5 4\r3 0 1", "My 8 puzzles\n8 6 7\n2 5 4\n3 0 1",
        "board\n\"8 6 7 2 5 4 3 0 1\"", "3\n8 6 7 2 5 4 3 0 1", "8 6 7 2 5 4 3 0 1 31",
        "8.0 6.0 7.0 2.0 5.0 4.0 3.0 0.0 1.0"}) {
    EXPECT_EQ(read(text), "tiles(3x3) 1/8 6 7 2 5 4 3 0 1/-1") << text;
  }
}

TEST(TileReader, ShapesThatAreNotSquare) {
  EXPECT_EQ(read("1 2 3\n4 0 5"), "tiles(2x3) 1/1 2 3 4 0 5/-1");
  EXPECT_EQ(read("3 2\n1 2\n3 4\n0 5"), "tiles(3x2) 1/1 2 3 4 0 5/-1");
  EXPECT_EQ(read("3 2\n1 4\n0 5"), "tiles(3x2) 1/3 2 1 4 0 5/-1");
  EXPECT_EQ(read("1 2 3 4 0 5", "tiles(3x2)"), "tiles(3x2) 1/1 2 3 4 0 5/-1");
  EXPECT_EQ(read("1 2 0 3\n0 1 2 3"), "tiles(2x2) 1/1 2 0 3/-1 2/0 1 2 3/-1");
  EXPECT_THAT(read("1 2 3 4 5 6 7 8 0 9"), HasSubstr("give the shape"));
}

TEST(TileReader, LengthsCountOnlyIfTheGoalIsStated) {
  const std::string line = "7 1 2 3 4 5 6 7 0 8 1";
  EXPECT_EQ(read(line), "tiles(3x3) 7/1 2 3 4 5 6 7 0 8/-1");
  EXPECT_EQ(read(line, "tiles(goal=blank-last)"), "tiles(3x3) 7/1 2 3 4 5 6 7 0 8/1");
  EXPECT_EQ(read("# tiles(3x3)\n" + line), "tiles(3x3) 7/1 2 3 4 5 6 7 0 8/1");
  EXPECT_EQ(read("Goal: Spiral\neasy 1 2 3 4 5 6 7 0 8 11"),
            "tiles(3x3,goal=spiral) easy/1 2 3 4 5 6 7 0 8/11");
  EXPECT_THAT(read("# tiles(3x3)\n" + line, "tiles(goal=spiral)"),
              HasSubstr("is for the goal blank-last"));
}

TEST(TileReader, SaysWhenItPassesOverLengths) {
  const auto remarks_on = [](const std::string& text, const std::string& spec) {
    std::vector<std::string> remarks;
    tiles::read_boards({"file", text}, {tiles::descriptor(), Spec::parse(spec)}, remarks);
    return remarks;
  };
  const std::string with_length = "7 1 2 3 4 5 6 7 0 8 1";
  EXPECT_THAT(remarks_on(with_length, "tiles"), ElementsAre(HasSubstr("lengths are not checked")));
  EXPECT_THAT(remarks_on(with_length, "tiles(goal=spiral)"), IsEmpty());
  EXPECT_THAT(remarks_on("1 2 3 4 5 6 7 0 8", "tiles"), IsEmpty());
}

TEST(TileReader, ErrorsNameTheLineAndTheCause) {
  EXPECT_EQ(read("1 2 3 4 5 6 7 8 0\n\n1 2 3 4 5 6 7 7 0"),
            "file:3: tile 7 is repeated and tile 8 is missing");
  EXPECT_EQ(read("1 2 3 4 5 6 7 8 0\n1 2 3 4 5 6 7 0"), "file:2: 8 numbers, but a 3x3 board has 9");
  EXPECT_EQ(read("1 2 3 4 5 6 7 8 O"), "file:1: 'O' is not a tile");
  EXPECT_EQ(read("3\n1 2 3\n4 5\n6 7 8"), "file:3: 2 numbers, but a row of a 3x3 board has 3");
  EXPECT_THAT(read("1 2 3 4 5 6 7 8 9"), HasSubstr("the blank (0) is missing"));
  EXPECT_THAT(read("3\n1 2 3\n4 5 6"), HasSubstr("ends after 6 of the 9"));
  EXPECT_THAT(read("999999999\n1 2"), HasSubstr("at most 64 cells"));
  EXPECT_THAT(read("1 2 3 4 5 6 7 8 0 1"), HasSubstr("cannot tell an id"));
  EXPECT_THAT(read("1 2 3 4 5 6 7 8 0 5", "tiles(3x3)", true), HasSubstr("10 numbers"));
  EXPECT_THAT(read("a,#DIV/0!,6,7,2,5,4,3,0,1\nb,1,2,3,4,0,5,7,8,6"),
              HasSubstr("file:1: a cell holds"));
  EXPECT_THAT(read("# nothing\n"), HasSubstr("no boards"));
}

TEST(TileReader, RumlsLayoutGivesTheCellOfEachTile) {
  const std::string start =
      "2 2\nstarting positions for each tile:\n1\n2\n0\n3\ngoal positions:\n0\n1\n2\n";
  EXPECT_EQ(read(start + "3\n"), "tiles(2x2,goal=blank-first) 1/2 0 1 3/-1");
  EXPECT_THAT(read(start), HasSubstr("the goal positions list 3 cells"));
}

TEST(HeavyTileReader, FilesOfOtherTools) {
  SKIP_WITHOUT_DATA("tiles/layouts/puzzle04.txt");
  const auto cost = [](const std::string& name, const std::string& spec) {
    const Source source = read_source(data_path("tiles/layouts/" + name + ".txt"));
    const Workload workload = open(spec, &source);
    return Solving(workload.problem->spec(), "")(workload.instances.at(0).start).cost.value_or(-1);
  };
  EXPECT_EQ(cost("puzzle04", "tiles"), 4);
  EXPECT_EQ(cost("puzzle31", "tiles"), 31);
  EXPECT_EQ(cost("puzzle3x3-unsolvable", "tiles"), -1);
  EXPECT_EQ(cost("puzzle4x4-unsolvable", "tiles"), -1);
  EXPECT_EQ(cost("school42_3x3_solvable", "tiles(goal=spiral)"), 9);
  EXPECT_EQ(cost("school42_3x3_unsolvable", "tiles(goal=spiral)"), -1);
  EXPECT_EQ(cost("school42_4x4_solvable", "tiles(goal=spiral)"), 54);
  EXPECT_EQ(cost("ruml_korf12_positions", "tiles"), 45);
  EXPECT_EQ(cost("numbered_korf100_crlf", "tiles(goal=blank-first)"), 57);
  EXPECT_THAT(refusal([&] { cost("ruml_korf12_board_under_same_header", "tiles"); }),
              HasSubstr("goal positions list 15"));
  const Source commas = read_source(data_path("tiles/layouts/korf_felner50_commas.txt"));
  EXPECT_EQ(open("tiles", &commas).instances.size(), 50U);
}

}  // namespace
}  // namespace searchbench::testing
