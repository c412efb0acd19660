#include "searchbench/domains/graph/reader.h"

#include "searchbench/domains/graph/rules.h"
#include "searchbench/testing/test_support.h"

namespace searchbench::testing {
namespace {

std::string read_arcs(const std::string& text) {
  try {
    const graph::Network network = graph::read_network({"file", text}, true);
    std::string arcs;
    for (const auto& [tail, head, cost] : network.arcs) {
      arcs += fmt::format("{}>{}:{} ", network.name(tail), network.name(head), cost);
    }
    return arcs;
  } catch (const InputError& error) {
    return error.what();
  }
}

TEST(GraphReader, EveryWayOfWritingTwoArcs) {
  for (const std::string text :
       {"1 2 2.5\n2 3 1", "\xEF\xBB\xBFSource,Target,Weight\r\n1,2,2.5\r\n,,\r\n2, 3, 1,\r\n",
        "Roads\n1\t2\t2.5\n2\t3\t1", "# roads\n\"1\";\"2\";\"2.5\"\n2;3;1 # last",
        "c roads\np sp 4 2\na 1 2 2.5\nc more\nA\t2\t3\t1"}) {
    EXPECT_EQ(read_arcs(text), "1>2:2.5 2>3:1 ") << text;
  }
  EXPECT_EQ(read_arcs("from,to\nNew York,\"Washington, DC\""), "New York>Washington, DC:1 ");
}

TEST(GraphReader, ErrorsNameTheLineAndTheCause) {
  EXPECT_THAT(read_arcs("a b 1\nb c -2"), HasSubstr("file:2: the cost '-2' is not between 0"));
  EXPECT_THAT(read_arcs("a b 1\nb c nan"), HasSubstr("file:2: the cost 'nan'"));
  EXPECT_THAT(read_arcs("p sp 2 1\na 1 2 inf"), HasSubstr("file:2: the cost 'inf'"));
  EXPECT_THAT(read_arcs("a b l\nb c 2"), HasSubstr("file:1: the cost 'l' is not a number"));
  EXPECT_THAT(read_arcs("a\tb\t#N/A"), HasSubstr("file:1: the cost '#N/A'"));
  EXPECT_THAT(read_arcs("a b\nb c 2"), HasSubstr("file:2: 3 fields"));
  EXPECT_THAT(read_arcs("p sp 2 1\na 1 3 1"), HasSubstr("file:2: unknown vertex '3'"));
  EXPECT_THAT(read_arcs("p sp 2 2\na 1 2 1"), HasSubstr("2 arcs are announced"));
  EXPECT_THAT(read_arcs("p sp 9999999999 0"), HasSubstr("vertices"));
  EXPECT_THAT(read_arcs(""), HasSubstr("no edges"));
}

TEST(GraphReader, QueriesAndEstimates) {
  const graph::Graph roads(graph::read_network({"file", "Rome,New York,3"}, false));
  const graph::Network& network = roads.network();
  const auto queries =
      graph::read_queries({"file", "source,target,distance\nNew York,Rome,3"}, roads);
  EXPECT_EQ(queries.at(0).start, "\"New York\" Rome");
  EXPECT_EQ(queries.at(0).reference, 3);
  EXPECT_THAT(graph::read_estimates({"file", "vertex value\nRome 2"}, network), ElementsAre(0, 2));
  EXPECT_THAT(refusal([&] { graph::read_queries({"file", "Rome rome"}, roads); }),
              HasSubstr("did you mean 'Rome'"));
  EXPECT_THAT(refusal([&] { graph::read_estimates({"file", "Rome 1\nRome 2"}, network); }),
              HasSubstr("twice"));
  EXPECT_THAT(refusal([&] { graph::read_estimates({"file", "vertex,h\nRome,"}, network); }),
              HasSubstr("file:2: expected 'VERTEX VALUE'"));
}

TEST(GraphReader, ListsInAQuery) {
  const graph::Graph roads(graph::read_network({"file", "a b\nb c\na d\nd c\nc e"}, true));
  const auto read = [&](const std::string& text) {
    return graph::read_queries({"file", text}, roads).at(0);
  };
  for (const std::string text : {"a c avoid e d route a b c", "a,c,,ROUTE,a,b,c,Avoid,d,e,d",
                                 "a c 2 avoid=d avoid=e route=a b c"})
    EXPECT_EQ(read(text).start, "a c avoid d e route a b c");
  EXPECT_THAT(refusal([&] { read("a c route a c"); }),
              HasSubstr("file:1: the route has no arc from 'a' to 'c'"));
  EXPECT_THAT(refusal([&] { read("a c route a b"); }), HasSubstr("from the source to the target"));
  EXPECT_THAT(refusal([&] { read("a c avoid b route a b c"); }), HasSubstr("'b' is to be avoided"));
  EXPECT_THAT(graph::PlainRules(roads.network()).replay("a c avoid b", "a b c").fault,
              HasSubstr("avoided"));
}

TEST(GraphReader, Coordinates) {
  const graph::Network network{2};
  const auto read = [&](const std::string& text) {
    return graph::read_positions({"file", text}, network);
  };
  for (const std::string text :
       {"c places\np aux sp co 2\nv 2 -3 4\nv 1 0 0.5", "id,x,y\r\n1,0,0.5\r\n2,-3,4"})
    EXPECT_THAT(read(text), ElementsAre(graph::Position{0, 0.5}, graph::Position{-3, 4}));
  EXPECT_THAT(refusal([&] { read("1 0 0"); }), HasSubstr("vertex '2' has no coordinates"));
  EXPECT_THAT(refusal([&] { read("1 0 0\n2 inf 0"); }), HasSubstr("file:2: the coordinate 'inf'"));
}

TEST(GraphRules, ReplayUsesTheCheapestArcAndItsDirection) {
  const graph::Network network = graph::read_network({"file", "a b 5\na b 2\nb c 1"}, true);
  const graph::PlainRules rules(network);
  EXPECT_EQ(rules.replay("a c", "a b c").result, 3);
  EXPECT_THAT(rules.replay("c a", "c b a").fault, HasSubstr("no arc"));
  EXPECT_THAT(rules.replay("a c", "a b").fault, HasSubstr("does not join"));
}

}  // namespace
}  // namespace searchbench::testing
