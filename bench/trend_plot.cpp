#include "bench/trend_plot.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include <navsim_toolkit/text.hpp>

#include "bench/baseline.hpp"

namespace navsim::bench {
namespace {

using toolkit::markup_text;
using toolkit::time_text;

constexpr double kPlotLeft = 62;
constexpr double kPlotRight = 548;
constexpr double kPlotTop = 24;
constexpr double kPlotBottom = 176;
/// With more readings than this, the dots are too close to point at, and have no tooltips.
constexpr std::size_t kMostTooltips = 400;

/// Runs are evenly spaced, as commits are, and every plot has all the runs, so that the plots line up.
class Plot {
 public:
  /// The scale has room for the levels and for moderate outliers. Wilder ones are drawn at its edge.
  explicit Plot(const Trend& trend) : trend_(&trend) {
    const auto [lowest, highest] = std::ranges::minmax(trend.fit.levels, {}, &Level::seconds);
    const auto [least, most] = std::ranges::minmax(readings(), {}, &Reading::seconds);
    const double reach = 1.3 + 4 * trend.fit.noise;
    low_ = std::min(std::max(least.seconds, lowest.seconds / reach), 0.95 * lowest.seconds);
    high_ = std::max(std::min(most.seconds, highest.seconds * reach), 1.05 * highest.seconds);
    const double margin = 0.06 * (high_ - low_);
    low_ = std::max(low_ - margin, 0.0);
    high_ += margin;
  }

  [[nodiscard]] std::string time_axis() const {
    const double rough = (high_ - low_) / 5;
    double gap = std::pow(10, std::floor(std::log10(rough)));
    for (const double factor : {2.0, 2.5, 2.0}) {
      gap *= gap < rough ? factor : 1;
    }
    std::string svg;
    for (auto line = std::llround(std::ceil(low_ / gap)); static_cast<double>(line) * gap <= high_; ++line) {
      const double seconds = static_cast<double>(line) * gap;
      svg += fmt::format(R"(<path class="grid" d="M{0} {1:.1f}H{2}"/>)"
                         R"(<text x="{0}" y="{1:.1f}" dx="-6" dy="4" text-anchor="end">{3}</text>)",
                         kPlotLeft, y_of(seconds), kPlotRight, tick_text(seconds));
    }
    return svg;
  }

  [[nodiscard]] std::string date_axis() const {
    const std::vector<StoredRun>& runs = trend_->history->runs;
    const bool has_hours = runs.back().time - runs.front().time < 3 * 24 * 3600;
    const std::size_t ticks = std::min<std::size_t>(runs.size(), has_hours ? 3 : 4);
    std::string svg = fmt::format(R"(<path class="axis" d="M{} {}H{}"/>)", kPlotLeft, kPlotBottom, kPlotRight);
    for (std::size_t tick = 0; tick < ticks; ++tick) {
      const std::size_t run = (2 * tick + 1) * runs.size() / (2 * ticks);
      std::string date = runs[run].date.substr(0, has_hours ? 16 : 10);
      std::ranges::replace(date, 'T', ' ');
      svg += fmt::format(R"(<path class="axis" d="M{0:.1f} {1}v4"/>)"
                         R"(<text x="{0:.1f}" y="{1}" dy="27" text-anchor="middle">{2}</text>)",
                         x_of(run), kPlotBottom, markup_text(date));
    }
    return svg;
  }

  /// A line across the plot for a new machine, and a diamond under the axis for a new digest.
  [[nodiscard]] std::string marks() const {
    std::string svg;
    for (std::size_t at = 1; at < readings().size(); ++at) {
      if (trend_->machine_changes(at)) {
        svg += fmt::format(R"(<path class="machine" d="M{0:.1f} {1}V{2}m-3.5 0h7v-7h-7z">)"
                           "<title>The machine changed at {3}\nfrom {4}\nto {5}</title></path>",
                           edge_of(at), kPlotTop, kPlotBottom, file_of(at),
                           markup_text(trend_->run(at - 1).machine), markup_text(trend_->run(at).machine));
      }
      if (trend_->digest_changes(at)) {
        svg += fmt::format(R"(<path class="digest" d="M{:.1f} {}l4.5 5l-4.5 5l-4.5-5z">)"
                           "<title>The digest changed at {}\nto {}</title></path>",
                           edge_of(at), kPlotBottom + 3, file_of(at), markup_text(trend_->outcome(at).digest));
      }
    }
    return svg;
  }

  [[nodiscard]] std::string dots() const {
    const bool has_tooltips = readings().size() <= kMostTooltips;
    std::string svg;
    std::string dense;
    for (std::size_t at = 0; at < readings().size(); ++at) {
      const Reading& reading = readings()[at];
      const double x = x_of(reading.run);
      const double y = y_of(std::clamp(reading.seconds, low_, high_));
      if (reading.seconds < low_ || reading.seconds > high_) {
        svg += fmt::format(R"(<path class="beyond" d="M{:.1f} {:.1f}l4 {}h-8z">{}</path>)", x, y,
                           reading.seconds > high_ ? 7 : -7, tooltip(at));
      } else if (has_tooltips) {
        svg += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{}">{}</circle>)", x, y,
                           readings().size() > 100 ? 1.8 : 2.8, tooltip(at));
      } else {
        dense += fmt::format("M{:.1f} {:.1f}h0", x, y);
      }
    }
    return has_tooltips ? svg : fmt::format(R"({}<path class="dense" d="{}"/>)", svg, dense);
  }

  [[nodiscard]] std::string levels() const {
    std::string line;
    for (const Level& level : trend_->fit.levels) {
      line += fmt::format("{}{:.1f} {:.1f}H{:.1f}", line.empty() ? 'M' : 'L', edge_of(level.begin),
                          y_of(level.seconds), x_of(readings()[level.end - 1].run) + spacing() / 2);
    }
    return fmt::format(R"(<path class="level" d="{}"/>)", line);
  }

  /// A label that would run into the one before is left out; the table above the plots has them all.
  [[nodiscard]] std::string steps() const {
    constexpr double kLabelWidth = 44;
    std::string svg;
    double taken = 0;
    for (const Step& step : trend_->steps) {
      const double x = edge_of(step.at);
      svg +=
          fmt::format(R"(<g class="step {0}"><title>{1:+.1f}% at {2}</title>)"
                      R"(<path class="leader" d="M{3:.1f} {4}V{5:.1f}"/><path d="M{3:.1f} {5:.1f}V{6:.1f}"/>)",
                      name_of(verdict_of(step.percent(), 0)), step.percent(), file_of(step.at), x, kPlotTop - 4,
                      y_of(step.before), y_of(step.after));
      if (const double middle = std::min(x, kPlotRight - 10); middle >= taken) {
        svg += fmt::format(R"(<text x="{:.1f}" y="{}" text-anchor="middle">{:+.0f}%</text>)", middle,
                           kPlotTop - 9, step.percent());
        taken = middle + kLabelWidth;
      }
      svg += "</g>";
    }
    return svg;
  }

 private:
  [[nodiscard]] const std::vector<Reading>& readings() const { return trend_->series->readings; }
  [[nodiscard]] double spacing() const {
    return (kPlotRight - kPlotLeft) / static_cast<double>(trend_->history->runs.size());
  }
  [[nodiscard]] double x_of(std::size_t run) const {
    return kPlotLeft + spacing() * (static_cast<double>(run) + 0.5);
  }
  /// Just before a reading.
  [[nodiscard]] double edge_of(std::size_t at) const { return x_of(readings()[at].run) - spacing() / 2; }
  [[nodiscard]] double y_of(double seconds) const {
    return kPlotBottom - (kPlotBottom - kPlotTop) * (seconds - low_) / (high_ - low_);
  }

  /// All the ticks of an axis have one unit.
  [[nodiscard]] std::string tick_text(double seconds) const {
    for (const auto& [unit, size] : {std::pair{"s", 1.0}, std::pair{"ms", 1e-3}, std::pair{"us", 1e-6}}) {
      if (high_ >= 2 * size) {
        return fmt::format("{:.4g} {}", seconds / size, unit);
      }
    }
    return fmt::format("{:.4g} ns", seconds / 1e-9);
  }
  [[nodiscard]] std::string file_of(std::size_t at) const {
    return file_markup(*trend_->history, trend_->run(at));
  }
  [[nodiscard]] std::string tooltip(std::size_t at) const {
    return fmt::format("<title>{}\n{}\n{}</title>", file_of(at), markup_text(trend_->run(at).date),
                       time_text(readings()[at].seconds));
  }

  const Trend* trend_;
  double low_;
  double high_;
};

}  // namespace

std::string file_markup(const History& history, const StoredRun& run) {
  return markup_text(run.file.lexically_relative(history.folder).string());
}

std::string trend_plot(const Trend& trend) {
  const Plot plot(trend);
  return fmt::format(R"(<svg viewBox="0 0 560 208" role="img" aria-label="The time of {}">{}{}{}{}{}{}</svg>)",
                     markup_text(*trend.name), plot.time_axis(), plot.date_axis(), plot.marks(), plot.dots(),
                     plot.levels(), plot.steps());
}

}  // namespace navsim::bench
