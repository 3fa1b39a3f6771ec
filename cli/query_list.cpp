#include "query_list.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "console.hpp"

namespace navsim::cli {
namespace {

/// Prints each answer, and counts those that differ from the list.
class ListReport {
 public:
  /// `symbols` are the map file's own, or empty if they do not describe the world.
  ListReport(const ListJob& job, std::string symbols, std::int32_t width)
      : job_(&job), symbols_(std::move(symbols)), width_(width) {}

  void add(const ListedQuery& listed, const Path& path) {
    std::string remark;
    if (!listed.agrees_with(path)) {
      const std::string off_ground = off_ground_end(listed);
      ++(off_ground.empty() ? mismatches_ : off_ground_);
      remark = off_ground.empty()
                   ? painted(fmt::format("; listed as {}", listed.cost), Colour::kRed)
                   : painted(fmt::format("; {}, so it is not compared", off_ground), Colour::kYellow);
    }
    ++queries_;
    print(job_->as_json ? to_json(path) + '\n'
                        : fmt::format("{} to {}: {}, cost {:.3f}{}\n", point_text(listed.from),
                                      point_text(listed.to), name_of(path.status), path.cost, remark));
  }

  [[nodiscard]] ExitStatus finish(double search_seconds, double patch_seconds) const {
    const std::int64_t compared = queries_ - off_ground_;
    if (job_->as_json) {
      print(fmt::format(R"({{"queries":{},"mismatches":{},"setup_seconds":{},"search_seconds":{},)"
                        R"("on_water_or_trees":{},"patch_seconds":{}}})"
                        "\n",
                        queries_, mismatches_, job_->setup_seconds, search_seconds, off_ground_,
                        patch_seconds));
    } else {
      print(fmt::format(
          "{} of {} costs match the list{}; {} to set up, then {} a search{}\n",
          grouped(compared - mismatches_), grouped(compared),
          off_ground_ == 0
              ? ""
              : fmt::format(", not counting {} with an end on water or trees", grouped(off_ground_)),
          time_text(job_->setup_seconds), time_text(search_seconds / static_cast<double>(queries_)),
          patch_seconds == 0 ? "" : fmt::format(" and {} for all patches", time_text(patch_seconds))));
    }
    return mismatches_ == 0 && compared > 0 ? kSuccess : kCheckFailed;
  }

 private:
  /// The Warcraft III lists have queries on water and trees, which are wall here.
  [[nodiscard]] std::string off_ground_end(const ListedQuery& listed) const {
    for (const auto& [cell, verb] : {std::pair{listed.from, "starts"}, std::pair{listed.to, "ends"}}) {
      const char symbol =
          symbols_.empty() ? '.' : symbols_.at(static_cast<std::size_t>(cell.y) * width_ + cell.x);
      if (symbol == 'w' || symbol == 't') {
        return fmt::format("it {} on {}", verb, symbol == 'w' ? "water" : "trees");
      }
    }
    return "";
  }

  const ListJob* job_;
  std::string symbols_;
  std::size_t width_;
  std::int64_t queries_ = 0;
  std::int64_t mismatches_ = 0;
  std::int64_t off_ground_ = 0;
};

}  // namespace

std::string point_text(Cell cell) {
  return fmt::format("{},{}{}", cell.x, cell.y, cell.z != 0 ? fmt::format(",{}", cell.z) : "");
}

/// The searches are timed in batches, so that the clock costs nothing and the memory stays small.
ExitStatus answer_list(const ListJob& job, World& world) {
  constexpr std::size_t kBatch = 64;
  const std::vector<ListedQuery> listed = load_queries(job.list, world.map());
  const auto has_patches = [](const ListedQuery& one) { return !one.patches.empty(); };
  const bool has_symbols = toolkit::to_lower(job.map.extension().string()) == ".map" &&
                           std::filesystem::is_regular_file(job.map) &&
                           std::ranges::none_of(listed, has_patches);
  ListReport report(job, has_symbols ? toolkit::to_lower(load_map_symbols(job.map)) : "", world.map().width);
  PathQuery query = job.query;
  double search_seconds = 0;
  double patch_seconds = 0;
  std::vector<Path> paths(kBatch);
  for (std::span<const ListedQuery> rest = listed; !rest.empty();) {
    if (has_patches(rest.front())) {
      const Stopwatch patching;
      std::ranges::for_each(rest.front().patches, [&](const MapPatch& patch) { apply_patch(world, patch); });
      patch_seconds += patching.seconds();
    }
    const auto most = rest.first(std::min(kBatch, rest.size()));
    const std::span batch(most.begin(), std::ranges::find_if(most.subspan(1), has_patches));
    const Stopwatch clock;
    for (std::size_t i = 0; i < batch.size(); ++i) {
      query.from = batch[i].from;
      query.to = batch[i].to;
      paths[i] = world.find_path(query);
    }
    search_seconds += clock.seconds();
    for (std::size_t i = 0; i < batch.size(); ++i) {
      report.add(batch[i], paths[i]);
    }
    rest = rest.subspan(batch.size());
  }
  return report.finish(search_seconds, patch_seconds);
}

}  // namespace navsim::cli
