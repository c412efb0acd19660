#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>

#include "searchbench/testing/reading.h"

namespace searchbench::testing {
namespace {

struct ReaderSample {
  std::string reader;
  std::string header;  // empty if the format has none
  std::string rows;
  std::string read;
  bool has_fields = true;
  bool ignores_case = true;
};

std::vector<ReaderSample> reader_samples() {
  return {
      {"tiles(goal=blank-last)", "id a b c d e f g h i length",
       "7 1 2 3 4 5 6 7 0 8 1\n8 1 2 3 4 _ 5 7 8 6 2\n",
       "1 2 3 4 5 6 7 0 8=1;1 2 3 4 0 5 7 8 6=2;"},
      {"pancake", "top middle bottom", "3 1 2\n2 1 3\n", "3 1 2;2 1 3;"},
      {"jugs(4,3)", "a b c d moves", "0 0 2 * 6\n0 0 4 3 2\n", "0 0 2 *=6;0 0 4 3=2;"},
      {"graph", "from to cost", "a b 2.5\nb c 1\n", "a>b:2.5;b>c:1;", true, false},
      {"graph", "", "c two\np sp 3 2\na 1 2 5\na 2 3 1\n", "1>2:5;2>3:1;"},
      {"queries", "source target distance", "Arad goal 1\nstart Arad 3\n",
       "Arad goal=1;start Arad=3;", true, false},
      {"coordinates", "name x y", "Arad 0 1\ngoal 2 -3\nstart 4 5\n", "[[0, 1], [2, -3], [4, 5]]",
       true, false},
      {"coordinates", "", "p aux sp co 3\nv Arad 0 1\nv goal 2 3\nv start 4 5\n",
       "[[0, 1], [2, 3], [4, 5]]", true, false},
      {"table", "vertex h", "Arad 1\nstart 1.5\n", "[1, 0, 1.5]", true, false},
      {"map", "", "type octile\nheight 2\nwidth 3\nmap\n. g t\n@ . .\n", "..@/@.."},
      {"scenarios", "x1 y1 x2 y2 length", "0 0 2 1 3\n0 0 1 0 1\n", "0 0 2 1=3;0 0 1 0=1;"},
      {"tictactoe", "position value", "xx.oo.... 1\nx___o____ 0\n", "XX.OO....=1;X...O....=0;"},
      {"connect4", "moves score", "4455 -3\nstart 1\n", "4455=-3;start=1;"},
      {"pig", "own other stake turns", "10 20 3 2\n0 0 0 1\n", "10 20 3 2;0 0 0 1;"},
      {"tree", "", "[[3, 12],\n[2]]\n[4]\n", "[[3,12],[2]];[4];", false},
      {"tsp", "", "dimension 2\nedge_weight_type euc_2d\nnode_coord_section\n1 0 1\n2 2.5 3\neof\n",
       "[[0, 1], [2.5, 3]][]"},
      {"tour", "city", "2\n3\n1\n", "[1, 2, 0]"},
      {"students", "first second", "1 2\n3\n", "[[0, 1], [2]]"},
      {"periods", "exam period", "2 0\n1 2\n", "[2, 0]"},
      {"coloring", "from to", "a b\nb c\nd\n", "[[1], [0, 2], [1], []]"},
      {"coloring", "", "c two\np edge 3 2\ne 1 2\ne 2 3\n", "[[1], [0, 2], [1]]"},
      {"sudoku", "a b c d", "1 . . .\n_ _ 2 _\n0 3 0 0\nx x x 4\n", "1.....2..3.....4;"},
      {"csp", "", "{\"variables\": {\"b\": [1, 2],\n\"a\": [3]}}\n", "[[1, 2], [3]]", false, false},
      {"landscape", "x", "2.5\n7\n", "2.5;7;"}};
}

std::vector<std::string> variants_of(const ReaderSample& sample) {
  using absl::StrReplaceAll;
  const std::string& rows = sample.rows;
  std::vector<std::string> all = {rows,
                                  "\uFEFF" + rows,
                                  "```\n" + rows + "```",
                                  "sep=,\n" + rows,
                                  rows.substr(0, rows.size() - 1),
                                  "My samples for today\n\n" + rows,
                                  "# a note\n" + rows + "# the end"};
  for (const char* end :
       {"\r\n", "\r", "  \n\n  ", "\n\uFEFF", "\n# a note\n", "\n// a note\n", "\n% a note\n"})
    all.push_back(StrReplaceAll(rows, {{"\n", end}}));
  if (sample.ignores_case) all.push_back(absl::AsciiStrToUpper(rows));
  if (!sample.has_fields) return all;

  std::vector<std::string> tables = {rows};
  if (!sample.header.empty()) {
    tables.push_back(sample.header + '\n' + rows);
    tables.push_back("Samples\n" + absl::AsciiStrToUpper(sample.header) + '\n' + rows);
  }
  for (const std::string& table : tables) {
    for (const char* gap : {" ", "   ", "\t", "\t\t", ",", ", ", ",\t", ";"})
      all.push_back(StrReplaceAll(table, {{" ", gap}}));
    const std::string quoted = '"' + StrReplaceAll(table, {{" ", "\",\""}, {"\n", "\"\r\n\""}});
    all.push_back(quoted.substr(0, quoted.size() - 1));
    // In sudoku an empty field is an empty cell.
    if (sample.reader != "sudoku")
      all.push_back(StrReplaceAll(table, {{" ", ","}, {"\n", ",,\n,,,\n"}}));
  }
  return all;
}

TEST(Readers, ReadEveryVariantAsTheCleanFile) {
  for (const ReaderSample& sample : reader_samples()) {
    for (const std::string& text : variants_of(sample))
      EXPECT_EQ(reading(sample.reader, text), sample.read) << sample.reader << ":\n" << text;
  }
}

TEST(Readers, ANameWithAnyBlankReadsBack) {
  const std::vector<std::string> names = {"a\v", "\fb", "c\r", "\nd", " e", "#1", "f,\tg"};
  EXPECT_EQ(split_fields(join_fields(names)), names);
}

using ReaderCases = std::vector<std::array<std::string, 3>>;

TEST(Readers, TakeOtherLayouts) {
  const std::string tabs = "\t\t\t\t\t\t\t\t\n";
  std::string sheet = tabs + "\t5\t\t\t\t\t\t\t\n";
  for (int row = 2; row < 9; ++row) sheet += tabs;
  const std::string small = "1..1............";
  std::string smalls;
  for (int puzzle = 0; puzzle < 17; ++puzzle) smalls += small + '\n';
  for (const auto& [reader, text, read] : ReaderCases{
           {"graph", "Cost (km),To,From\n5,1,2", "2>1:5;"},
           {"graph", ",Source,Target,Type,Weight\n0,a,b,road,5", "a>b:5;"},
           {"graph", "from,to,minutes\na,b,5\nfrom,to,minutes\nb,c,1", "a>b:5;b>c:1;"},
           {"graph", "Roads from Arad to Sibiu\na b 5", "a>b:5;"},
           {"graph", "node1 node2\nstart goal\ngoal a", "start>goal:1;goal>a:1;"},
           {"graph", "a b\nstart goal", "a>b:1;start>goal:1;"},
           {"graph", "P,New York,5", "P>New York:5;"},
           {"graph", "Gate #3,b,5", "Gate #3>b:5;"},
           {"graph", "5\" pipe,3\" pipe,1", "5\" pipe>3\" pipe:1;"},
           {"graph", "1 2\t5", "1>2:5;"},
           {"graph", "a\u00a0b\u00a05", "a>b:5;"},
           {"graph", "# exact names\nArad ARAD", "Arad>ARAD:1;"},
           {"graph", "a A\naB Ab", "a>A:1;aB>Ab:1;"},
           {"queries", "start goal\nArad goal", "start goal;Arad goal;"},
           {"queries", "to,from\ngoal,Arad", "Arad goal;"},
           {"coordinates", "y,x,id\n1,0,Arad\n3,2,goal\n5,4,start", "[[0, 1], [2, 3], [4, 5]]"},
           {"table", "Heuristic\nArad 2", "[2, 0, 0]"},
           {"table", "h,place\n2,Arad", "[2, 0, 0]"},
           {"periods", "period,exam\n2,1\n1,2", "[2, 1]"},
           {"students", "student,exam\n7,1\n8,3\n7,2", "[[0, 1], [2]]"},
           {"students", "Student enrolments\n1 2", "[[0, 1]]"},
           {"pig", "turns,other,own\n2,20,10", "10 20 0 2;"},
           {"connect4", "score,moves\n1,4", "4=1;"},
           {"jugs(4,3)", "id,a,b,c,d\n1,0,0,4,3", "0 0 4 3;"},
           {"pancake", "[3, 1, 2]\n\"2 1 3\"\n0.0 2.0 1.0", "3 1 2;2 1 3;1 3 2;"},
           {"pancake(3)", "id,a,b,c,length\n9,3,1,2,2", "3 1 2=2;"},
           {"scenarios", "(0, 0) (2, 1)", "0 0 2 1;"},
           {"map", "height: 1\nwidth = 2 # cells\nmap\n.@", ".@"},
           {"coloring", "(a, b),\n(b, c)", "[[1], [0, 2], [1]]"},
           {"coloring", "from,to,weight\na,b,3", "[[1], [0]]"},
           {"tiles", "\"# tiles(2x2,goal=blank-first)\",,,\n7,1,0,2,3,1", "1 0 2 3=1;"},
           {"tiles", "Goal : [[0, 1], [2, 3]]\n7 1 0 2 3 1", "1 0 2 3=1;"},
           {"tsp",
            "DIMENSION = 1\nEDGE_WEIGHT_TYPE: ATT\nNODE_COORD_SECTION\nid x y\n1 2 "
            "3\nDEMAND_SECTION\n1 0",
            "[[2, 3]][]"},
           {"tree", "\"[1,2]\"", "[1,2];"},
           {"sudoku", sheet, std::string(10, '.') + '5' + std::string(70, '.') + ';'},
           {"sudoku", smalls, absl::StrReplaceAll(smalls, {{"\n", ";"}})}}) {
    EXPECT_EQ(reading(reader, text), read) << text;
  }
}

TEST(Readers, RefuseWhatIsAmbiguousOrMistyped) {
  for (const auto& [reader, text, cause] : ReaderCases{
           {"graph", "start goal\ngoal a", "file:1: this could be a header or an edge"},
           {"graph", "from,to,cost,distance\na,b,1,2", "file:1: both 'cost' and 'distance'"},
           {"graph", "from,to,toll,time\na,b,1,2", "file:1: cannot tell which column is 'cost'"},
           {"graph", "Arad Sibiu 1\nsibiu. Deva 2", "file:2: is 'sibiu.' the vertex 'Sibiu'?"},
           {"graph", "a b\t1\nb c\t2", "file: every row joins a name such as 'a b' to a number"},
           {"graph", "a b 1,5", "use one separator and a decimal point"},
           {"graph", "a;b;1,5", "file:1: the cost '1,5' is not a number; write it with a decimal"},
           {"graph", "\"two\nlines\",b,1\nb,c,1", "file:1: a double quote is not closed"},
           {"queries", "Ard goal avoid start\nArad goal", "file:1: unknown vertex 'Ard'"},
           {"coloring", "WA NT SA\nNT SA", "the row 'WA NT SA' has more than two vertices"},
           {"coloring", "a-b\nb-c", "if 'a-b' is one, put a space or a comma"},
           {"coloring", "a,b\nNew Zealand", "file:2: this row has spaces for the separator"},
           {"landscape", "2.5m\n7", "file:1: expected one x"},
           {"students", "1O\n2 3", "file:1: an exam is a whole number"},
           {"connect4", ",1", "file:1: the position is empty"},
           {"connect4", "2.25E+36,1", "file:1: a spreadsheet has rounded the position"},
           {"connect4", "4 4 5\n4 4", "file:2: cannot tell a second move from a score"},
           {"tictactoe", "the first winning game,XX.OO....\nX........", "file:1: "},
           {"tictactoe", "XX.OO.... nan", "file:1: the value nan"},
           {"tiles", "Start:\n1 2\n0 3\nGoal:\n1 2\n3 0", "file:4: give the goal on this line"},
           {"sudoku", "l" + std::string(79, '.') + '\n' + std::string(81, '.'), "file:1: 80 cells"},
           {"sudoku", "1...\n.7..\n....\n....", "file:2: '7' is not a cell"},
           {"tour", "1\n2\n2", "file:3: the tour must have"},
           {"tsp", "DIMENSION 2\nEDGE_WEIGHT_TYPE ATT\nNODE_COORD_SECTION\n1 2 3\nl 2 3",
            "file:5: 'l' is not a number"},
           {"tree", "\n[1,\n2,]",
            "file:2: the tree that starts here is not valid JSON: 'unexpected"},
           {"csp", "Model\n{\"variables\": {\"a\": [1],\n\"b\": [0.5]}}", "(line 3)"},
           {"csp", "{\"variables\": {\"a\": [1]}, \"constraints\": [\n\n{}]}", "(line 3)"}}) {
    EXPECT_THAT(reading(reader, text), HasSubstr(cause)) << text;
  }
}

// Each would pass for students who have two exams.
TEST(Readers, TellTheOtherFilesOfATimetableFromItsStudents) {
  for (const auto& [name, cause] :
       {std::pair{"alone.crs", "give the .stu file"}, {"best.SOL", "timetable(start=FILE)"}}) {
    const Source file = read_source(scratch_file(name, "1 2\n2 1\n"));
    EXPECT_THAT(refusal([&] { timetable::read_enrolment(file); }), HasSubstr(cause));
  }
}

}  // namespace
}  // namespace searchbench::testing
