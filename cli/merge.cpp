// navsim merge, and the shards that it joins.
#include <algorithm>
#include <map>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "console.hpp"
#include "shard.hpp"
#include "sweep_against.hpp"

namespace navsim::cli {
namespace {

Json merged_results(const std::vector<Json>& parts) {
  std::map<std::string, Json> by_file;
  for (const Json& part : parts) {
    for (const Json& result : part.at("results")) {
      by_file.emplace(result.at("file"), result);
    }
  }
  Json results = Json::array();
  for (const auto& [file, result] : by_file) {
    results.push_back(result);
  }
  return results;
}

/// For each kind of failure, the counts are added up, and the details are those of the lowest seed.
Json merged_failures(const std::vector<Json>& parts) {
  std::map<std::string, std::vector<Json>> by_kind;
  for (const Json& part : parts) {
    for (const Json& failure : part.at("failures")) {
      by_kind[failure.at("kind")].push_back(failure);
    }
  }
  Json failures = Json::array();
  for (const auto& [kind, shares] : by_kind) {
    std::vector<std::uint64_t> seeds;
    std::uint64_t count = 0;
    for (const Json& share : shares) {
      seeds.insert(seeds.end(), share.at("seeds").begin(), share.at("seeds").end());
      count += share.at("count").get<std::uint64_t>();
    }
    std::ranges::sort(seeds);
    seeds.resize(std::min(seeds.size(), kMostSeedsListed));
    Json failure = *std::ranges::min_element(
        shares, {}, [](const Json& share) { return share.at("seed").get<std::uint64_t>(); });
    failure["count"] = count;
    failure["seeds"] = seeds;
    failures.push_back(failure);
  }
  return failures;
}

/// What all shards of one job have in common.
Json job_of(Json part) {
  part["shard"] = part.at("shard").at(1).get<std::uint64_t>();
  for (const char* const key : {"results", "failures", "runs", "metrics", "warnings", "pairs"}) {
    part.erase(key);
  }
  return part;
}

std::vector<Json> read_shards(const std::vector<std::string>& files) {
  std::vector<Json> parts;
  std::map<std::uint64_t, std::string> seen;
  for (const std::string& file : files) {
    const Json& part = parts.emplace_back(read_json(file));
    if (!part.contains("shard") || part.contains("interrupted")) {
      throw InputError(file + ": not the whole --json output of `verify --shard` or `sweep --shard`");
    }
    if (job_of(part) != job_of(parts.front())) {
      throw InputError(fmt::format("{}: it is a shard of another job than {}", file, files.front()));
    }
    if (const auto [earlier, is_new] = seen.emplace(part.at("shard").at(0), file); !is_new) {
      throw InputError(fmt::format("{}: it is the same shard as {}", file, earlier->second));
    }
  }
  const std::uint64_t count = parts.front().at("shard").at(1);
  for (std::uint64_t index = 1; index <= count; ++index) {
    if (!seen.contains(index)) {
      throw InputError(fmt::format("shard {}/{} is missing; name the results of all {}", index, count, count));
    }
  }
  return parts;
}

ExitStatus merge_shards(const Arguments& arguments) {
  try {
    const std::vector<Json> parts = read_shards(arguments.all("RESULTS"));
    Json whole = parts.front();
    whole.erase("shard");
    if (whole.contains("results")) {
      whole["results"] = merged_results(parts);
    } else if (whole.contains("against")) {
      merge_comparisons(whole, parts);
    } else {
      whole["failures"] = merged_failures(parts);
      std::uint64_t runs = 0;
      std::ranges::for_each(parts, [&](const Json& part) { runs += part.at("runs").get<std::uint64_t>(); });
      whole["runs"] = runs;
    }
    const ExitStatus status = status_of(whole);
    print(json_text(whole));
    return status;
  } catch (const Json::exception& error) {
    throw InputError(fmt::format("{}: not the results of shards: {}", fmt::join(arguments.all("RESULTS"), ", "),
                                 error.what()));
  }
}

}  // namespace

Shard Shard::from(const Arguments& arguments) {
  if (!arguments.has(kShardOption.name)) {
    return {.is_given = false};
  }
  const std::vector<std::uint64_t> parts = arguments.wholes(kShardOption.name, "/");
  if (parts.size() != 2 || parts[0] < 1 || parts[0] > parts[1]) {
    arguments.refuse(kShardOption.name, "i/n with i from 1 to n, such as 2/8");
  }
  return {.index = parts[0], .count = parts[1]};
}

void Shard::stamp(Json& results) const {
  if (is_given) {
    results["shard"] = {index, count};
  }
}

ExitStatus status_of(const Json& results) {
  if (results.contains("against")) {
    return has_gated_loss(results) ? kCheckFailed : kSuccess;
  }
  if (!results.contains("results")) {
    return results.at("failures").empty() ? kSuccess : kCheckFailed;
  }
  ExitStatus status = kSuccess;
  for (const Json& result : results.at("results")) {
    const std::string verdict = result.at("verdict");
    if (verdict != name_of(Verdict::kPass)) {
      status = std::max(status, verdict == name_of(Verdict::kError) ? kBadInput : kCheckFailed);
    }
  }
  return status;
}

Subcommand merge_subcommand() {
  return {.name = "merge",
          .help = "Join the --json results of all shards into the unsharded result",
          .preparation =
              "  navsim verify --shard 1/2 --json > shard-1.json\n  navsim verify --shard 2/2 --json > "
              "shard-2.json\n",
          .example = "shard-*.json",
          .options = {{"RESULTS", "FILE", "One file for each shard of a `verify` or a `sweep`",
                       Given::kAtLeastOnce}},
          .run = merge_shards};
}

}  // namespace navsim::cli
