#include <numeric>

#include "searchbench/domains/queens/queens.h"
#include "searchbench/domains/timetable/timetable.h"
#include "searchbench/domains/tsp/kernels/tour_proof.h"
#include "searchbench/domains/tsp/reader.h"
#include "searchbench/domains/tsp/tours.h"
#include "searchbench/io/fields.h"
#include "searchbench/local/anneal.h"
#include "searchbench/testing/assignments.h"
#include "searchbench/testing/known_answers.h"

namespace searchbench::testing {
namespace {

std::string built_in(const std::string& file) {
  return read_source(SOURCE_FOLDER "/datasets/" + file).text;
}

std::string points(const std::string& type, int count, const std::string& rows) {
  return fmt::format("TYPE: TSP\nDIMENSION: {}\nEDGE_WEIGHT_TYPE: {}\nNODE_COORD_SECTION\n{}",
                     count, type, rows);
}

std::string matrix(const std::string& format, int count, const std::string& weights) {
  return fmt::format(
      "DIMENSION: {}\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: "
      "{}\nEDGE_WEIGHT_SECTION\n{}\nEOF",
      count, format, weights);
}

std::string random_matrix(Random& random, int count, bool symmetric) {
  std::string weights;
  for (int left = symmetric ? count * (count + 1) / 2 : count * count; left > 0; --left)
    weights += fmt::format("{} ", random.below(50));
  return matrix(symmetric ? "LOWER_DIAG_ROW" : "FULL_MATRIX", count, weights);
}

double length_of(const tsp::Cities& cities, const Values& tour) {
  double length = 0;
  for (std::size_t i = 0; i < tour.size(); ++i)
    length += cities.distance(tour[i], tour[(i + 1) % tour.size()]);
  return length;
}

TEST(LocalSearch, TheLandscapeHasNinePeaks) {
  std::set<std::string> peaks;
  int highest = 0;
  for (int start = 0; start <= 100; ++start) {
    const Solved climbed = assign("landscape", fmt::format("{}", start / 10.0), "hillclimb");
    peaks.insert(must(climbed.solution));
    highest += climbed.solution == "8.35" ? 1 : 0;
    EXPECT_GT(climbed.cost, -4.2785);
    EXPECT_EQ(climbed.optimal, false);
  }
  EXPECT_EQ(peaks.size(), 9U);
  EXPECT_THAT(peaks, Contains("10"));
  EXPECT_EQ(highest, 19);
  EXPECT_NEAR(must(assign("landscape", "", "").cost), -4.278, 5e-4);
}

TEST(LocalSearch, AnnealingAcceptsByMetropolissRule) {
  Random random(1);
  for (const auto& [temperature, chance] :
       {std::pair{10.0, 0.8187}, {3.0, 0.5134}, {1.0, 0.1353}}) {
    EXPECT_NEAR(detail::portable_exp(-2 / temperature), chance, 5e-5);
    int accepted = 0;
    for (int draw = 0; draw < 100'000; ++draw)
      accepted += detail::is_accepted(2, temperature, random) ? 1 : 0;
    EXPECT_NEAR(accepted / 1e5, chance, 0.005);
  }
  for (const double x : {1e-9, 0.3, 1.0, 77.0}) {
    EXPECT_NEAR(detail::portable_log(x), std::log(x), 1e-13);
    EXPECT_NEAR(detail::portable_exp(-x) / std::exp(-x), 1, 1e-13);
  }
  for (const int schedule : {0, 1, 2}) {
    EXPECT_NEAR(detail::temperature_at(0, 8, 2, static_cast<AnnealOptions::Schedule>(schedule)), 8,
                1e-9);
    EXPECT_NEAR(detail::temperature_at(1, 8, 2, static_cast<AnnealOptions::Schedule>(schedule)), 2,
                1e-9);
  }
}

TEST(Tours, FaultsOfOtherReaders) {
  EXPECT_EQ(tsp::read_cities({"", points("GEO", 2, "1 10.00 20.00\n2 10.50 20.00")}).distance(0, 1),
            93);
  EXPECT_EQ(assign("tsp", points("EUC_2D", 4, "1 0 0\n2 4.5 0\n3 4.5 6\n4 0 6"), "").cost, 22);
  EXPECT_EQ(assign("tsp",
                   "\xEF\xBB\xBFtype : TSP (a remark)\r\nDIMENSION : "
                   "3\r\nEDGE_WEIGHT_TYPE:EUC_2D\r\nNODE_COORD_SECTION:\r\n1 0 "
                   "0\r\n2,3e0,0\r\n3\t0\t0.4e+01",
                   "")
                .cost,
            12);
  const tsp::Cities lower =
      tsp::read_cities({"", matrix("LOWER_DIAG_ROW", 5, "0 2 0 9 4 0 7 3 8 0 5 10 6 1 0")});
  EXPECT_EQ(length_of(lower, {0, 1, 2, 3, 4}), 20);
  for (const auto& [format, weights] : {std::pair{"UPPER_ROW", "2 9 7 5 4 3 10 8 6 1"},
                                        {"LOWER_COL", "2 9 7 5 4 3 10 8 6 1"},
                                        {"LOWER_ROW", "2 9 4 7 3 8 5 10 6 1"},
                                        {"UPPER_DIAG_COL", "0 2 0 9 4 0 7 3 8 0 5 10 6 1 0"},
                                        {"UPPER_DIAG_ROW", "0 2 9 7 5 0 4 3 10 0 8 6 0 1 0"}})
    EXPECT_EQ(tsp::read_cities({"", matrix(format, 5, weights)}).weights, lower.weights) << format;
  for (const auto& [text, cause] :
       {std::pair{matrix("FULL_MATRIX", 9000, "1 2"), "file:4: 9000 cities need 81000000 weights"},
        {points("EUC_2D", 2'000'000, "1 0 0"), "file:2: with this weight type"},
        {points("EUC_2D", 2, "1 0 0\n1 1 1"), "each once"},
        {points("EUC_2D", 1, "1 0 nan"), "file:5: 'nan'"},
        {points("SPECIAL", 1, "1 0 0"), "file:3: the weight types"}})
    EXPECT_THAT(refusal([&, &own = text] { tsp::read_cities({"file", own}); }), HasSubstr(cause));
}

TEST(LocalSearch, PricesMatchRecomputedCosts) {
  Random random(2);
  for (int round = 0; round < rounds(100); ++round) {
    const int size = 1 + (round * 7 % 20);
    const tsp::Cities cities = tsp::read_cities({"", random_matrix(random, size, round % 3 > 0)});
    expect_prices_to_add_up(tsp::Tours(cities), random, [&](const Values& tour) {
      EXPECT_EQ(std::set(tour.begin(), tour.end()).size(), tour.size());
      return length_of(cities, tour);
    });
    expect_prices_to_add_up(queens::Queens(size + 1), random, [](const Values& rows) {
      double pairs = 0;
      for (int a = 0; a < std::ssize(rows); ++a) {
        for (int b = 0; b < a; ++b) pairs += std::abs(rows[a] - rows[b]) == a - b ? 1 : 0;
      }
      return pairs;
    });
  }
  for (const int periods : {3, 12, 30}) {
    const timetable::Timetable exams(
        timetable::read_enrolment({"", built_in("exams60.stu") + "3 70\n"}), periods);
    expect_prices_to_add_up(exams, random,
                            [&](const Values& values) { return exams.cost_of(values); });
    const Recoloring colors(exams.neighbours(), periods);
    expect_prices_to_add_up(colors, random, [&](const Values& values) {
      return std::floor(exams.cost_of(values) / exams.kClash);
    });
  }
}

TEST(Tours, BranchAndBoundMatchesBruteForce) {
  Random random(3);
  for (int round = 0; round < rounds(300); ++round) {
    const std::string text = random_matrix(random, 1 + (round % 8), round % 3 > 0);
    const tsp::Cities cities = tsp::read_cities({"", text});
    Values tour(cities.count);
    std::iota(tour.begin(), tour.end(), 0);
    const Assignment identity{Status::kSolved, tour, length_of(cities, tour)};
    double shortest = identity.cost;
    while (std::next_permutation(tour.begin() + 1, tour.end()))
      shortest = std::min(shortest, length_of(cities, tour));
    Context context;
    const Assignment proved = tsp::prove_tour(tsp::Tours(cities), identity, context);
    EXPECT_EQ(proved.cost, shortest);
    EXPECT_EQ(length_of(cities, proved.values), shortest);
    EXPECT_TRUE(proved.optimal);
  }
}

TEST(ConcurrentLocalSearch, ASeedGivesOneResultOnAnyThreads) {
  for (const auto& [domain, text] :
       {std::pair<std::string, std::string>{"tsp", built_in("cities25.tsp")},
        {"queens(12)", ""},
        {"timetable(periods=12)", built_in("exams60.stu")},
        {"coloring", built_in("random50.col")}}) {
    for (const std::string algorithm :
         {"hillclimb(restarts", "hillclimb(pick=first,sideways=5,restarts",
          "hillclimb(pick=stochastic,restarts", "anneal(restarts", "beam(width=3,restarts",
          "genetic(population=4,polish=1,islands", "minconflicts(restarts"}) {
      if (domain == "tsp" && algorithm.starts_with("min")) continue;
      SCOPED_TRACE(algorithm + " on " + domain);
      const Solved serial = assign(domain, text, algorithm + "=5,steps=4000)", {.seed = 7});
      const Solved parallel =
          assign(domain, text, algorithm + "=5,steps=4000)", {.threads = 3, .seed = 7});
      EXPECT_EQ(parallel.solution, serial.solution);
      EXPECT_EQ(parallel.counters.nodes, serial.counters.nodes);
      EXPECT_TRUE(std::ranges::is_sorted(parallel.history, std::greater(), &Improvement::cost));
      if (serial.cost && !serial.history.empty()) {
        EXPECT_EQ(serial.history.back().cost, serial.cost);
      }
    }
  }
}

TEST(LocalSearch, UnderALimitTheBestSoFarIsTheAnswer) {
  const std::atomic<bool> interrupted = true;
  for (const std::string algorithm : {"hillclimb", "anneal", "beam", "genetic", "dfbnb"}) {
    const Solved solved =
        assign("tsp", built_in("cities200.tsp"), algorithm, {.interrupted = &interrupted});
    EXPECT_EQ(solved.status, Status::kSolved);
    EXPECT_EQ(solved.optimal, false);
  }
  EXPECT_EQ(assign("queens(3)", "", "minconflicts(steps=100)").status, Status::kIncomplete);
  EXPECT_EQ(assign("queens(1)", "", "genetic").solution, "1");
  EXPECT_EQ(assign("timetable(periods=2)", "1 2 3", "anneal(steps=100)").status,
            Status::kIncomplete);
  EXPECT_EQ(assign("timetable(periods=2)", "1 2 3", "backtrack").status, Status::kUnsolvable);
  EXPECT_EQ(assign("timetable(periods=3)", "0001 0002\r\n0002\r\n", "anneal(steps=100)").cost, 4);
}

TEST(HeavyLocalSearch, AMillionQueens) {
  EXPECT_EQ(assign("queens(1000000)", "", "minconflicts").optimal, true);
}

TEST(HeavyTours, PublicFilesHaveTheirLengths) {
  // Of the tour 1, 2, ..., n, which checks the weights where no optimal tour is published.
  const std::map<std::string, double> in_order = {
      {"a280", 2808},     {"att48", 49840},        {"bays29", 5752},    {"berlin52", 22205},
      {"burma14", 4562},  {"dsj1000", 557634042},  {"eil51", 1308},     {"fri26", 1140},
      {"gr17", 4722},     {"kroA100", 191387},     {"pcb442", 221440},  {"pr1002", 349403},
      {"si175", 26361},   {"tsp225", 10349},       {"ulysses16", 9665}, {"pr2392", 378032},
      {"fl3795", 169398}, {"usa13509", 1590833042}};
  const auto optimal_tours = catalog_answers(".opt.tour");
  for (const auto& [file, optimum] : catalog_answers(".tsp")) {
    SKIP_WITHOUT_DATA(file);
    SCOPED_TRACE(file);
    const Source source = read_source(data_path(file));
    const tsp::Cities cities = tsp::read_cities(source);
    Values identity(cities.count);
    std::iota(identity.begin(), identity.end(), 0);
    const std::string name = data_path(file).stem();
    EXPECT_EQ(length_of(cities, identity), in_order.at(name));
    if (const std::string tour = "tsp/" + name + ".opt.tour"; optimal_tours.contains(tour)) {
      SKIP_WITHOUT_DATA(tour);
      EXPECT_EQ(length_of(cities, tsp::read_tour(read_source(data_path(tour)), cities.count)),
                optimum.at(0));
    }
    if (cities.count > 30) continue;
    EXPECT_EQ(assign("tsp", source.text, "dfbnb").cost, optimum.at(0));
  }
  SKIP_WITHOUT_DATA("tsp/br17.atsp");
  const Solved asymmetric = assign("tsp", read_source(data_path("tsp/br17.atsp")).text, "dfbnb");
  EXPECT_EQ(asymmetric.cost, 39);
  EXPECT_EQ(asymmetric.optimal, true);
}

TEST(HeavyLocalSearch, APublicTimetableHasItsCost) {
  SKIP_WITHOUT_DATA("timetabling/yor83.sol");
  const std::string domain =
      "timetable(periods=21,start=" + data_path("timetabling/yor83.sol").string() + ")";
  EXPECT_EQ(
      assign(domain, read_source(data_path("timetabling/yor-f-83.stu")).text, "hillclimb(steps=0)")
          .cost,
      32'782.0 / 941);
}

}  // namespace
}  // namespace searchbench::testing
