#include "searchbench/domains/tsp/quadrant_neighbours.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace searchbench::tsp {
namespace {

class PointTree {
 public:
  using Point = std::array<double, 2>;

  PointTree(std::span<const Point> points, StopCheck& stop)
      : points_(points), order_(points.size()), boxes_((points.size() / 2) + 2), stop_(stop) {
    std::iota(order_.begin(), order_.end(), 0);
    build(1, 0, order_.size());
  }

  void add_neighbours(int point, std::size_t count, std::vector<std::pair<int, int>>& pairs) {
    centre_ = point;
    for (std::vector<Found>& found : nearest_) found.assign(count, {INFINITY, -1});
    visit(1, 0, order_.size());
    for (const std::vector<Found>& found : nearest_) {
      for (const auto& [square, other] : found) {
        if (other >= 0) pairs.emplace_back(point, other);
      }
    }
  }

 private:
  static constexpr std::size_t kLeafSize = 8;

  using Found = std::pair<double, int>;  // a squared distance, and the point

  struct Box {
    Point low = {HUGE_VAL, HUGE_VAL};
    Point high = {-HUGE_VAL, -HUGE_VAL};
  };

  // Node i has the children 2i and 2i + 1, which halve its range of `order_`.
  void build(std::size_t node, std::size_t begin, std::size_t end) {
    Box& box = boxes_[node];
    for (std::size_t i = begin; i < end; ++i) {
      for (int axis = 0; axis < 2; ++axis) {
        box.low[axis] = std::min(box.low[axis], points_[order_[i]][axis]);
        box.high[axis] = std::max(box.high[axis], points_[order_[i]][axis]);
      }
    }
    stop_.after(end - begin);
    if (end - begin <= kLeafSize) return;
    const int axis = box.high[1] - box.low[1] > box.high[0] - box.low[0] ? 1 : 0;
    const std::size_t middle = (begin + end) / 2;
    // A full sort leaves the same order with every standard library.
    std::ranges::sort(std::span(order_).subspan(begin, end - begin), {},
                      [&](int point) { return std::pair(points_[point][axis], point); });
    build(2 * node, begin, middle);
    build((2 * node) + 1, middle, end);
  }

  double squared_gap(const Box& box) const {
    const auto [x, y] = points_[centre_];
    const double across = std::max({box.low[0] - x, x - box.high[0], 0.0});
    const double up = std::max({box.low[1] - y, y - box.high[1], 0.0});
    return (across * across) + (up * up);
  }

  // A box meets only the quadrants of its corners, and the first if it holds the centre.
  bool may_improve(const Box& box) const {
    const auto [x, y] = points_[centre_];
    const double gap = squared_gap(box);
    for (const double across : {box.low[0] - x, box.high[0] - x}) {
      for (const double up : {box.low[1] - y, box.high[1] - y}) {
        if (gap < nearest_[quadrant_of(across, up)].back().first) return true;
      }
    }
    return gap == 0 && nearest_[0].back().first > 0;
  }

  void visit(std::size_t node, std::size_t begin, std::size_t end) {
    if (!may_improve(boxes_[node])) return;
    if (end - begin <= kLeafSize) {
      for (std::size_t i = begin; i < end; ++i) consider(order_[i]);
      stop_.after(8 * kLeafSize);
      return;
    }
    const std::size_t middle = (begin + end) / 2;
    const bool is_low_nearer = squared_gap(boxes_[2 * node]) <= squared_gap(boxes_[(2 * node) + 1]);
    if (is_low_nearer) visit(2 * node, begin, middle);
    visit((2 * node) + 1, middle, end);
    if (!is_low_nearer) visit(2 * node, begin, middle);
  }

  void consider(int point) {
    const double across = points_[point][0] - points_[centre_][0];
    const double up = points_[point][1] - points_[centre_][1];
    const Found candidate{(across * across) + (up * up), point};
    std::vector<Found>& found = nearest_[quadrant_of(across, up)];
    if (point == centre_ || candidate.first >= found.back().first) return;
    found.pop_back();
    found.insert(std::ranges::upper_bound(found, candidate), candidate);
  }

  std::span<const Point> points_;
  std::vector<int> order_;
  std::vector<Box> boxes_;
  StopCheck& stop_;
  int centre_ = 0;
  std::array<std::vector<Found>, 4> nearest_;
};

}  // namespace

std::vector<std::pair<int, int>> quadrant_neighbours(std::span<const std::array<double, 2>> points,
                                                     std::size_t count, StopCheck& stop) {
  PointTree tree(points, stop);
  std::vector<std::pair<int, int>> pairs;
  for (int point = 0; point < std::ssize(points); ++point) tree.add_neighbours(point, count, pairs);
  return pairs;
}

}  // namespace searchbench::tsp
