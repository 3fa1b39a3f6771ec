#include <navsim_toolkit/server.hpp>

#include "server/api.hpp"

namespace navsim::toolkit {

struct Server::State {
  State(Scenario scenario, HostOptions options, Access access)
      : live(std::move(scenario), std::move(options)),
        http(std::move(access), [this](const Request& request) { return answer(live, request); }) {}

  LiveWorld live;
  HttpServer http;
};

Server::Server(Scenario scenario, HostOptions options, Access access)
    : state_(std::make_unique<State>(std::move(scenario), std::move(options), std::move(access))) {}

/// The HTTP server waits for its handlers when it is destroyed, so those that wait for a tick are released
/// first.
Server::~Server() { state_->live.close(); }

void Server::record_to(const std::filesystem::path& file, WarningSink warn) {
  state_->live.record_to(file, std::move(warn));
}
void Server::run(const std::function<bool()>& should_stop) { state_->live.run(should_stop); }
void Server::read(const std::function<void(const World&)>& reader) { state_->live.read(reader); }
const std::string& Server::name() const { return state_->live.name(); }
std::string Server::url() const { return state_->http.url(); }

}  // namespace navsim::toolkit
