#include <csignal>

#include "cli/parser.hpp"
#include "cli/terminal.hpp"
#include "commands/commands.hpp"
#include "worker/worker.hpp"

namespace {

constexpr int failed_run = 1;
constexpr int bad_input = 2;

int complain(const std::exception& error, int status) {
    bni::say(std::string("bni: ") + error.what());
    return status;
}

}  // namespace

int main(int argc, char** argv) {
    // A file size limit should fail the write, as a full disk does, and not kill the program.
    std::signal(SIGXFSZ, SIG_IGN);
    bni::catch_interrupts();
    try {
        const bni::Command program = bni::program_command();
        const bni::Command* command = bni::parse_command_line(program, argc, argv);
        return command == nullptr ? 0 : command->run();
    } catch (const bni::InputError& error) {
        return complain(error, bad_input);
    } catch (const bni::RunFailure& failure) {
        return complain(
            failure, failure.kind() == bni::RunFailure::Kind::unsupported ? bad_input : failed_run);
    } catch (const std::bad_alloc&) {
        return complain(std::runtime_error("out of memory"), failed_run);
    } catch (const std::exception& error) {
        return complain(error, failed_run);
    }
}
