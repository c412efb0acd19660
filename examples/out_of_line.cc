// A heuristic: searchbench solve tiles '8 6 7 2 5 4 3 0 1' --plugin out_of_line.so -H out-of-line
#include <searchbench/plugin.h>

using namespace searchbench;

template <class Packing>
struct OutOfLine {
  static Descriptor descriptor() { return {"out-of-line", "Tiles in a wrong row or column."}; }
  static HeuristicProperties properties() { return {Known::kYes, Known::kYes}; }

  explicit OutOfLine(const tiles::Tiles<Packing>& tiles) : shape(tiles.puzzle().shape) {
    for (int tile = 0; tile < shape.cells(); ++tile) homes[tile] = tiles.puzzle().goal_cell(tile);
  }

  int estimate(const typename Packing::State& state) const {
    int sum = 0;
    for (int cell = 0; cell < shape.cells(); ++cell) {
      const int tile = Packing::tile_at(state, cell);
      const int home = tile == 0 ? cell : homes[tile];
      sum += (shape.row(cell) != shape.row(home)) + (shape.column(cell) != shape.column(home));
    }
    return sum;
  }

  tiles::Shape shape;
  std::array<int, Packing::kCells> homes{};
};

SEARCHBENCH_PLUGIN(registry) { add_tile_heuristic<OutOfLine>(registry); }
