#include "searchbench/core/options.h"

#include "searchbench/testing/test_support.h"

namespace searchbench::testing {
namespace {

TEST(OptionValues, ANumberTooSmallToHoldIsZero) {
  const Descriptor descriptor{"cool", "", "", {{"to", OptionKind::kNumber, "1", "", {}, 0, 1}}};
  EXPECT_EQ(Options(descriptor, Spec::parse("cool(to=1e-320)")).number("to"), 0);
}

}  // namespace
}  // namespace searchbench::testing
