#include "server/live_world.hpp"

#include <algorithm>

namespace navsim::toolkit {

LiveWorld::LiveWorld(Scenario scenario, HostOptions options)
    : scenario_(std::move(scenario)), script_(scenario_.commands), session_(make_world(scenario_)) {
  names_.unify(scenario_);
  session_.world().configure(std::move(options));
}

void LiveWorld::record_to(const std::filesystem::path& file, WarningSink warn) {
  record_.emplace(file, Scenario{.name = scenario_.name + "-live", .setup = scenario_.setup}, std::move(warn));
}

void LiveWorld::run(const std::function<bool()>& should_stop) {
  // After a longer stall than this, the lost time is dropped, so that the world does not race to catch up.
  constexpr std::chrono::milliseconds kMostBehind{250};
  const std::chrono::nanoseconds period(std::nano::den / world().tick_rate());
  for (Clock::time_point due = Clock::now(); !should_stop();) {
    due = std::max(due + period, Clock::now() - kMostBehind);
    serve_reads(due);
    step();
  }
  close();
  if (record_) {
    record_->finish();
  }
}

void LiveWorld::close() {
  events_.close();
  viewers_.close();
  const std::scoped_lock lock(mutex_);
  is_closed_ = true;
  reads_.clear();
  submissions_.clear();
}

void LiveWorld::read(const std::function<void(const World&)>& reader) {
  std::future<void> done;
  {
    ReadTask task(reader);
    done = task.get_future();
    const std::scoped_lock lock(mutex_);
    if (!is_closed_) {
      reads_.push_back(std::move(task));
    }
  }
  wake_.notify_one();
  done.get();
}

Receipt LiveWorld::submit(Command command) {
  std::future<Receipt> receipt;
  {
    Submission submission{.command = std::move(command)};
    receipt = submission.receipt.get_future();
    const std::scoped_lock lock(mutex_);
    if (!is_closed_) {
      submissions_.push_back(std::move(submission));
    }
  }
  return receipt.get();
}

Command LiveWorld::read_command(std::string json) {
  const std::scoped_lock lock(names_mutex_);
  return names_.read_command(std::move(json), "");
}

Query LiveWorld::read_query(std::string json) {
  const std::scoped_lock lock(names_mutex_);
  return names_.read_query(std::move(json), "");
}

std::string LiveWorld::spelling_of(std::string_view name) {
  const std::scoped_lock lock(names_mutex_);
  return names_.spelling_of(name);
}

Reply LiveWorld::watch() {
  Reply reply;
  read([&](const World& /*world*/) {
    reply = viewers_.subscribe();
    encoder_.restart();
  });
  return reply;
}

/// Runs queued reads until the next tick is due. A world that is behind still gives them 2 ms, and the time
/// limit keeps any number of readers from stalling it.
void LiveWorld::serve_reads(Clock::time_point until) {
  const Clock::time_point latest = std::max(until, Clock::now() + std::chrono::milliseconds(2));
  do {
    std::unique_lock lock(mutex_);
    if (!wake_.wait_until(lock, until, [&] { return !reads_.empty(); })) {
      return;
    }
    ReadTask task = std::move(reads_.front());
    reads_.pop_front();
    lock.unlock();
    task(world());
  } while (Clock::now() < latest);
}

void LiveWorld::step() {
  std::vector<Submission> submitted;
  {
    const std::scoped_lock lock(mutex_);
    submitted.swap(submissions_);
  }
  session_.apply_due(script_);
  for (Submission& submission : submitted) {
    submission.index = session_.apply(std::move(submission.command));
  }
  if (viewers_.has_listeners()) {
    encoder_.note_commands(world());
  }
  session_.step();

  events_.publish(world().events());
  for (Submission& submission : submitted) {
    const std::span<const Event> events = world().events_of_command(submission.index);
    submission.receipt.set_value(
        {world().tick(), session_.last_results()[submission.index], {events.begin(), events.end()}});
  }
  if (const std::optional<std::string> chunk = encoder_.follow(world(), viewers_.has_listeners())) {
    viewers_.publish("chunk", instance_id_ + ' ' + *chunk);
  }
  if (record_) {
    record_->add(session_.last_commands(), world().tick());
  }
  session_.forget_through(world().tick());
}

}  // namespace navsim::toolkit
