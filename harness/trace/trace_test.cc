#include "harness/testing/program.h"

namespace searchbench::testing {
namespace {

void write_small_graph() {
  scratch_file("small", "S A 2\nS B 5\nA B 2\nA C 4\nB C 1\nB D 7\nC G 3\nD G 2\n");
  scratch_file("estimates", "S 6\nA 5\nB 3\nC 2\nD 2\nG 0\n");
}

std::string values_read(const std::string& tree, const std::string& algorithm) {
  std::string values;
  const nlohmann::json record =
      shell("searchbench solve tree '" + tree + "' --trace --json -a '" + algorithm + "'")
          .records()
          .at(0);
  for (const auto& step : record["trace"]) {
    if (step["event"] == "leaf") values += step["value"].dump() + ' ';
  }
  return values;
}

TEST(Traces, ShowEachStepAsText) {
  write_small_graph();
  EXPECT_THAT(shell("searchbench solve 'graph(small)' 'S G' -H 'table(estimates)' --trace").out,
              HasSubstr("    2 expand   A  g=2 h=5 f=7  frontier B:7 C:8\n"));
  EXPECT_THAT(shell("searchbench solve tree '[[3,12,8],[2,4,6],[14,5,2]]' --trace").out,
              HasSubstr("cut-off    min after 1  value 2  window (3, 2)  skips 1 2\n"));
}

TEST(Traces, ReadTheLeavesThatTheTextbookDoes) {
  for (const std::string pruning : {"alphabeta", "expectiminimax(prune=star1)"}) {
    EXPECT_EQ(values_read("[[[3,5],[6,9]],[[1,2],[0,-1]]]", pruning), "3 5 6 1 2 ");
    EXPECT_EQ(values_read("[[3,12,8],[2,4,6],[14,5,2]]", pruning), "3 12 8 2 14 5 2 ");
  }
  EXPECT_EQ(values_read("[[3,12],[2,4]]", "minimax"), "3 12 2 4 ");
}

TEST(Traces, StopAtTheirCapAndChangeNoCounter) {
  for (const std::string job :
       {"tictactoe -a alphabeta", "tiles '2 6 5 4 3 8 7 1 0' -a 'astar(tier=erased)'",
        "tiles '2 6 5 4 3 8 7 1 0' -a bidirectional", "tiles '2 6 5 4 3 8 7 1 0' -a rbfs"}) {
    const nlohmann::json traced =
        shell("searchbench solve " + job + " --json --trace --trace-steps 20").records().at(0);
    const nlohmann::json plain = shell("searchbench solve " + job + " --json").records().at(0);
    EXPECT_EQ(traced["trace"].size(), 20U);
    EXPECT_EQ(traced["trace_truncated"], true);
    EXPECT_EQ(traced["counters"], plain["counters"]) << job;
    EXPECT_FALSE(plain.contains("trace"));
  }
}

TEST(Traces, AreRefusedWhereTheyWouldMislead) {
  for (const auto& [arguments, cause] :
       {std::pair{"tiles 123405786 --trace -t 2", "one thread"},
        {"tictactoe -a mcts --trace", "these can: minimax, alphabeta"},
        {"tiles 123405786 -a bfs -a astar", "two with a trace"},
        {"tiles tiles8-hardest --trace-html x.html", "--select"},
        {"tiles 123405786 -a 'astar(tier=fused)' --trace", "use tier=erased"}}) {
    const Finished refused = shell(std::string("searchbench solve ") + arguments);
    EXPECT_EQ(refused.code, 2);
    EXPECT_THAT(refused.err, HasSubstr(cause));
  }
}

// What a script on the page has left of it, after using the controls.
std::string after_playing(const std::string& arguments, const std::string& script) {
  EXPECT_EQ(shell("searchbench solve " + arguments + " --trace-html page.html").code, 0);
  return in_browser(shell("cat page.html").out, R"js(
    const click = (id) => document.getElementById(id).click();
    const all = (selector) => [...document.querySelectorAll(selector)];
    const told = () => seen.push(all(".told").map((one) => one.textContent).join("|"));)js" +
                                                    script);
}

TEST(Traces, PlayInABrowser) {
  if (shell("command -v chromium").code != 0) GTEST_SKIP() << "needs chromium";
  write_small_graph();
  EXPECT_THAT(
      after_playing("'graph(small)' 'S G' -a bfs -a greedy -H 'table(estimates)'", R"js(
      click("step"); told();
      seen.push(all(".place.open title").map((one) => one.textContent).join(""));
      window.setInterval = (tick) => { for (let i = 0; i < 9; i += 1) tick(); };
      click("play"); told();)js"),
      HasSubstr(
          "Step 2. Expands A: g = 2, h = 0, f = 1.|Step 2. Expands B: g = 5, h = 3, f = 3. BCACD "
          "Step 6. Reaches the goal G: g = 9, h = 0, f = 3.|Step 4. Reaches the goal G"));
  EXPECT_THAT(
      after_playing(
          "tiles 123405786",
          "click('last'); seen.push(all('.board td').map((one) => one.textContent).join());"),
      HasSubstr("1,2,3,4,5,6,7,8,"));
  EXPECT_THAT(after_playing("'grid(rooms.map)' '0 0 3 3'",
                            "click('last'); seen.push(all('.map .line')[0].getAttribute('d'));"),
              HasSubstr("M3.5,3.5L2.5,2.5L1.5,1.5L0.5,0.5"));
  EXPECT_THAT(after_playing("tree '[[3,12,8],[2,4,6]]'",
                            "click('last'); seen.push(all('.place.cut title').map((one) => "
                            "one.textContent).join());"),
              HasSubstr("1 1,1 2"));
  EXPECT_THAT(after_playing("'queens(4)' -a backtrack",
                            "click('last'); told(); seen.push(all('.board td').map((one) => "
                            "one.textContent || '.').join(''));"),
              HasSubstr("Finds the solution 2 4 1 3. ..Q.Q......Q.Q.."));
  EXPECT_THAT(after_playing("tsp cities25 -a hillclimb",
                            "click('last'); seen.push('corners', "
                            "all('.line')[0].getAttribute('d').split('L').length);"),
              HasSubstr("corners 25"));
  scratch_file("odd.csv", "</script><b>x,__proto__,1\n");
  EXPECT_THAT(after_playing("'graph(odd.csv)' '</script><b>x __proto__'",
                            "click('last'); seen.push('bold', all('b').length); told();"),
              HasSubstr("bold 0 Step 2. Reaches the goal __proto__"));
}

}  // namespace
}  // namespace searchbench::testing
