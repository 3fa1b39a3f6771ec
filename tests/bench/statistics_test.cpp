#include "bench/statistics.hpp"

#include <numeric>

#include <gtest/gtest.h>

namespace navsim::test {
namespace {

TEST(MannWhitney, CountsTheOrdersThatAreAtLeastAsLopsided) {
  const auto p = [](const std::vector<double>& a, const std::vector<double>& b) {
    return bench::mann_whitney(a, b);
  };
  EXPECT_DOUBLE_EQ(p({1, 2, 3}, {4, 5, 6}), 2.0 / 20);
  EXPECT_DOUBLE_EQ(p({1, 2, 4}, {3, 5, 6}), 4.0 / 20);
  EXPECT_DOUBLE_EQ(p({1, 1}, {1, 1, 1}), 1);
  EXPECT_DOUBLE_EQ(bench::least_p(5, 5), 2.0 / 252);
  EXPECT_EQ(bench::median({4, 1, 9, 2}), 3);

  // 25 against 25 with U = 200: z = (312.5 - 200 - 0.5) / 51.5, less a little for the ties.
  std::vector<double> a(25);
  std::vector<double> b(25);
  std::iota(a.begin(), a.end(), 0.0);
  std::iota(b.begin(), b.end(), 5.0);
  EXPECT_NEAR(p(a, b), 0.0297, 0.0005);
}

TEST(StudentsT, MatchesThePrintedTables) {
  for (const auto& [freedom, t] : {std::pair{1, 12.706}, {2, 4.303}, {3, 3.182}, {4, 2.776}, {19, 2.093}}) {
    EXPECT_NEAR(bench::student_tail(t, freedom), 0.05, 1e-4) << freedom;
    EXPECT_EQ(bench::student_tail(0, freedom), 1);
  }
}

TEST(TrimmedMean, IgnoresHowFarOutTheOutliersAre) {
  for (const double wild : {10.0, 1e9}) {
    const bench::Estimate estimate = bench::trimmed_mean({3, wild, 1, -wild, 2}, 0.05);
    // Winsorised, the samples are 1, 1, 2, 3, 3, so the standard error is the root of 4 / (3 x 2).
    EXPECT_DOUBLE_EQ(estimate.value, 2);
    EXPECT_NEAR(estimate.high, 2 + 4.303 * 0.8165, 1e-3);
    EXPECT_NEAR(estimate.low, 2 - 4.303 * 0.8165, 1e-3);
  }
  EXPECT_EQ(bench::trimmed_mean({0, 0, 0, 0}, 0.05).p, 1);
  EXPECT_LT(bench::trimmed_mean({1, 1, 1, 1}, 0.05).p, 1e-9);
}

}  // namespace
}  // namespace navsim::test
