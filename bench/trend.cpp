#include "bench/trend.hpp"

#include <algorithm>

#include "bench/baseline.hpp"

namespace navsim::bench {
namespace {

constexpr double kDay = 24 * 3600;

bool is_step(const Level& before, const Level& after, double threshold) {
  return verdict_of(100 * (after.seconds / before.seconds - 1), threshold) != Verdict::kUnchanged;
}

/// A busy project has many results from one slow day. Where a level that had held for days is back within a
/// day and holds again, the results between are outliers. A history that was made in one sitting has no such
/// levels, and keeps all its steps.
std::vector<Level> without_slow_days(const Trend& trend, double threshold) {
  const auto lasts = [&](std::size_t begin, std::size_t end) {
    return trend.run(end - 1).time - trend.run(begin).time >= kDay;
  };
  std::vector<Level> kept;
  std::optional<std::size_t> steady;
  for (const Level& level : trend.fit.levels) {
    if (!lasts(level.begin, level.end)) {
      kept.push_back(level);
    } else if (steady && kept[*steady].end < level.begin && !lasts(kept[*steady].end, level.begin) &&
               !is_step(kept[*steady], level, threshold)) {
      kept.resize(*steady + 1);
      Level& joined = kept.back();
      const double share =
          static_cast<double>(level.end - level.begin) / static_cast<double>(level.end - joined.begin);
      joined = {joined.begin, level.end, joined.seconds + share * (level.seconds - joined.seconds)};
    } else {
      steady = kept.size();
      kept.push_back(level);
    }
  }
  return kept;
}

Json change_json(const Change& change) {
  const auto& [trend, step] = change;
  Json json;
  json["benchmark"] = *trend->name;
  json["file"] = trend->run(step.at).file.string();
  json["date"] = trend->run(step.at).date;
  json["previous_file"] = trend->run(step.at - 1).file.string();
  json["verdict"] = name_of(verdict_of(step.percent(), 0));
  json["change_percent"] = step.percent();
  json["baseline_seconds"] = step.before;
  json["seconds"] = step.after;
  json["digest_changed"] = trend->digest_changes(step.at);
  json["machine_changed"] = trend->machine_changes(step.at);
  json["work"] = outcome_change_text(trend->outcome(step.at - 1), trend->outcome(step.at));
  return json;
}

Json series_json(const Trend& trend) {
  Json json;
  json["benchmark"] = *trend.name;
  json["results"] = trend.series->readings.size();
  json["seconds"] = trend.fit.levels.back().seconds;
  json["latest_seconds"] = trend.series->readings.back().seconds;
  json["overall_percent"] = trend.overall_percent();
  json["noise_percent"] = 100 * trend.fit.noise;
  for (const auto& [key, changes] : {std::pair{"digest_changes", &Trend::digest_changes},
                                     std::pair{"machine_changes", &Trend::machine_changes}}) {
    Json& files = json[key] = Json::array();
    for (std::size_t at = 0; at < trend.series->readings.size(); ++at) {
      if ((trend.*changes)(at)) {
        files.push_back(trend.run(at).file.string());
      }
    }
  }
  return json;
}

Json run_json(const StoredRun& run) {
  return {{"file", run.file.string()}, {"date", run.date}, {"machine", run.machine}};
}

Json left_out_json(const LeftOut& one) { return {{"file", one.file.string()}, {"reason", one.reason}}; }

Json json_list(const auto& items, const auto& json_of) {
  Json list = Json::array();
  for (const auto& item : items) {
    list.push_back(json_of(item));
  }
  return list;
}

}  // namespace

std::string Trend::circumstances(const Step& step) const {
  return (machine_changes(step.at) ? "another machine, " : "") +
         outcome_change_text(outcome(step.at - 1), outcome(step.at));
}

double Trend::overall_percent() const {
  return 100 * (fit.levels.back().seconds / fit.levels.front().seconds - 1);
}

std::vector<Trend> find_trends(const History& history, double threshold) {
  std::vector<Trend> trends;
  for (const auto& [name, series] : history.series) {
    std::vector<double> seconds(series.readings.size());
    std::ranges::transform(series.readings, seconds.begin(), &Reading::seconds);
    Trend trend{&history, &name, &series, find_levels(seconds, history.series.size())};
    const std::vector<Level>& levels = trend.fit.levels = without_slow_days(trend, threshold);
    for (std::size_t i = 1; i < levels.size(); ++i) {
      if (is_step(levels[i - 1], levels[i], threshold)) {
        trend.steps.push_back({levels[i].begin, levels[i - 1].seconds, levels[i].seconds});
      }
    }
    trends.push_back(std::move(trend));
  }
  return trends;
}

std::vector<Change> changes_of(std::span<const Trend> trends) {
  std::vector<Change> changes;
  for (const Trend& trend : trends) {
    for (const Step& step : trend.steps) {
      changes.push_back({&trend, step});
    }
  }
  std::ranges::sort(changes, {}, [](const Change& change) {
    return std::pair(change.trend->series->readings[change.step.at].run, change.trend);
  });
  return changes;
}

Json trend_json(const History& history, std::span<const Trend> trends) {
  Json json;
  json["changes"] = json_list(changes_of(trends), change_json);
  json["series"] = json_list(trends, series_json);
  json["files"] = json_list(history.runs, run_json);
  json["skipped"] = json_list(history.skipped, left_out_json);
  json["damaged"] = json_list(history.damaged, left_out_json);
  return json;
}

}  // namespace navsim::bench
