// golden_host [FLAG]: verifies scenarios/ against golden/, from the project's root.
// --snapshots=DIR also saves each half way through.
// --threads runs them on threads, and --targets on each vector target as well.
#include <algorithm>
#include <atomic>
#include <filesystem>
#include <iostream>
#include <set>
#include <thread>

#include <navsim/replay.hpp>

namespace {

namespace fs = std::filesystem;

/// Plain threads: ThreadSanitizer cannot see into oneTBB's.
void on_threads(std::size_t count, const std::function<void(std::size_t)>& job) {
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t i = next++; i < count; i = next++) {
      job(i);
    }
  };
  const std::jthread first(work);
  const std::jthread second(work);
}

navsim::VerifyOptions options_for(std::string_view flag) {
  navsim::VerifyOptions options;
  if (flag == "--threads") {
    options.host.executor = on_threads;
  } else if (flag == "--targets") {
    for (const std::string& target : navsim::vector_targets()) {
      options.variations.push_back({.name = target, .options = {.vector_target = target}});
    }
  }
  return options;
}

void save_half_way(const navsim::Scenario& scenario, const fs::path& folder) {
  navsim::Playback playback(scenario);
  while (playback.world().tick() < scenario.ticks / 2) {
    playback.step();
  }
  const std::vector<std::byte> bytes = playback.world().save();
  navsim::write_file(folder / (scenario.name + ".snap"),
                     {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

}  // namespace

int main(int argc, char** argv) try {
  const std::string_view flag = argc > 1 ? argv[1] : "";
  const navsim::VerifyOptions options = options_for(flag);
  int passed = 0;
  int failed = 0;
  for (const fs::path& file : std::set<fs::path>(fs::recursive_directory_iterator("scenarios"), {})) {
    if (file.extension() != ".yaml") {
      continue;
    }
    const navsim::Scenario scenario = navsim::load_scenario(file);
    if (flag.starts_with("--snapshots=")) {
      save_half_way(scenario, flag.substr(flag.find('=') + 1));
    }
    const fs::path golden =
        "golden" / file.lexically_relative("scenarios").replace_filename(scenario.name + ".golden");
    const navsim::Verification result = navsim::verify_scenario(scenario, golden, options);
    if (result.verdict == navsim::Verdict::kPass) {
      ++passed;
    } else {
      ++failed;
      std::cout << file.string() << ": " << name_of(result.verdict) << ": "
                << (result.comparison ? describe(*result.comparison) : result.message) << '\n';
    }
  }
  std::cout << passed << " passed, " << failed << " failed\n";
  return passed > 0 && failed == 0 ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
