#include "bench/history.hpp"

#include <algorithm>
#include <cctype>
#include <chrono>
#include <ctime>
#include <numeric>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <navsim/scenario.hpp>
#include <navsim_toolkit/text.hpp>

#include "bench/statistics.hpp"

namespace navsim::bench {
namespace {

/// Empty if the key is absent.
std::string text_at(const Json& object, const std::string& key) {
  if (!object.contains(key)) {
    return "";
  }
  return object[key].is_string() ? object[key].get<std::string>() : object[key].dump();
}

/// The clock rate is left out, as it is whatever the processor ran at in that moment.
std::string hardware_text(const Json& context) {
  std::vector<std::string> parts;
  const auto add = [&](const std::string& value, std::string_view unit) {
    if (!value.empty()) {
      parts.push_back(value + std::string(unit));
    }
  };
  add(text_at(context, "num_cpus"), " CPUs");
  std::vector<double> caches;
  for (const Json& cache : context.value("caches", Json::array())) {
    caches.push_back(cache.value("size", 0.0) / 1024);
  }
  add(fmt::format("{:.0f}", fmt::join(caches, "/")), " KiB of cache");
  add(text_at(context, "navsim_vector_target"), "");
  const std::string threads = text_at(context, "navsim_threads");
  add(threads == "1" ? "" : threads, " threads");
  return fmt::to_string(fmt::join(parts, ", "));
}

StoredRun run_of(const Json& json, const std::filesystem::path& file) {
  try {
    const Json context = json.value("context", Json::object());
    const std::string date = text_at(context, "date");
    const std::optional<double> time = parse_date(date);
    if (!time) {
      throw InputError(fmt::format("{}: `context.date` is missing, or is not a date like 2030-01-31T12:00:00Z",
                                   file.string()));
    }
    return {file, date, *time, text_at(context, "host_name"), hardware_text(context)};
  } catch (const Json::exception&) {
    throw InputError(file.string() + ": its `context` is not as `navsim bench --out` writes it");
  }
}

/// Containers get a new name for each job. Where most runs have a name of their own, names say nothing.
void add_host_names(std::vector<StoredRun>& runs) {
  std::set<std::string_view> hosts;
  for (const StoredRun& run : runs) {
    hosts.insert(run.host);
  }
  if (hosts.size() > std::max<std::size_t>(runs.size() / 2, 3)) {
    return;
  }
  for (StoredRun& run : runs) {
    run.machine = run.host + (run.host.empty() || run.machine.empty() ? "" : ", ") + run.machine;
  }
}

void sort_by_date(History& history) {
  std::vector<std::size_t> order(history.runs.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t run) { return std::pair(history.runs[run].time, run); });
  std::vector<std::size_t> place(order.size());
  std::vector<StoredRun> sorted;
  for (const std::size_t run : order) {
    place[run] = sorted.size();
    sorted.push_back(std::move(history.runs[run]));
  }
  history.runs = std::move(sorted);
  for (auto& [name, series] : history.series) {
    for (Reading& reading : series.readings) {
      reading.run = place[reading.run];
    }
    std::ranges::sort(series.readings, {}, &Reading::run);
  }
}

class HistoryReader {
 public:
  explicit HistoryReader(History& history) : history_(&history) {}

  /// Throws InputError, and then has added nothing.
  void read(const std::filesystem::path& file) {
    std::error_code ignored;
    if (std::filesystem::is_other(file, ignored) || std::filesystem::file_size(file, ignored) == 0) {
      history_->skipped.push_back({file, "empty, or not a regular file"});
      return;
    }
    const Json json = toolkit::read_json(file);
    if (!json.contains("context") && !json.contains("benchmarks")) {
      history_->skipped.push_back({file, "not the output of bench"});
      return;
    }
    const std::map<std::string, Samples> results = results_of(json, file.string());
    history_->runs.push_back(run_of(json, file));
    for (const auto& [name, samples] : results) {
      Series& series = history_->series[name];
      const auto [known, is_new] =
          outcomes_.try_emplace({name, samples.outcome.digest, samples.outcome.work}, series.outcomes.size());
      if (is_new) {
        series.outcomes.push_back(samples.outcome);
      }
      series.readings.push_back({history_->runs.size() - 1, median(samples.times()), known->second});
    }
  }

 private:
  History* history_;
  std::map<std::tuple<std::string, std::string, decltype(Outcome::work)>, std::size_t> outcomes_;
};

}  // namespace

std::optional<double> parse_date(const std::string& text) {
  std::tm parts{};
  const char* rest = text.c_str();
  const auto take = [&](const char* format) {
    std::tm read = parts;
    const char* const end = strptime(rest, format, &read);
    if (end != nullptr) {
      rest = end;
      parts = read;
    }
    return end != nullptr;
  };
  // strptime would take the 01 of 01-02-03 for a year.
  if (text.find('-') != 4 || !take("%Y-%m-%d")) {
    return std::nullopt;
  }
  double fraction = 0;
  if (take("T%H:%M") || take(" %H:%M")) {
    if (take(":%S") && (take(".") || take(","))) {
      for (double unit = 1; std::isdigit(static_cast<unsigned char>(*rest)) != 0; ++rest) {
        unit /= 10;
        fraction += unit * (*rest - '0');
      }
    }
    take(" %z");
  }
  const std::chrono::year_month_day day =
      std::chrono::year(parts.tm_year + 1900) / (parts.tm_mon + 1) / parts.tm_mday;
  if (*rest != '\0' || !day.ok()) {
    return std::nullopt;
  }
  const std::chrono::sys_seconds midnight = std::chrono::sys_days(day);
  return fraction + static_cast<double>(midnight.time_since_epoch().count() + 3600 * parts.tm_hour +
                                        60 * parts.tm_min + parts.tm_sec - parts.tm_gmtoff);
}

std::vector<std::filesystem::path> result_files(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> files;
  std::error_code error;
  for (std::filesystem::recursive_directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    std::error_code ignored;
    if (entry->path().filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (toolkit::to_lower(entry->path().extension().string()) == ".json" &&
               !entry->is_directory(ignored)) {
      files.push_back(entry->path().lexically_normal());
    }
  }
  if (error) {
    throw InputError(fmt::format("{}: cannot read it as a folder: {}", folder.string(), error.message()));
  }
  if (files.empty()) {
    throw InputError(folder.string() + ": it has no .json file; write some with `navsim bench --out`");
  }
  std::ranges::sort(files);
  return files;
}

History read_history(const std::filesystem::path& folder, const std::vector<std::filesystem::path>& files) {
  History history;
  history.folder = folder.lexically_normal();
  HistoryReader reader(history);
  for (const std::filesystem::path& file : files) {
    try {
      reader.read(file);
    } catch (const InputError& error) {
      const std::string message = error.what();
      history.damaged.push_back({file, message.substr(file.string().size() + std::string_view(": ").size())});
    }
  }
  sort_by_date(history);
  add_host_names(history.runs);
  return history;
}

}  // namespace navsim::bench
