#include "cli/command_line.hpp"

#include <sstream>

#include <CLI/CLI.hpp>

namespace blackjack {
namespace {

/// CLI11 reads `[a,b]` as a list. No argument can hold a NUL, so one in front hides the bracket until `as_typed`.
std::string with_bracket_hidden(const std::string& word) { return word.starts_with('[') ? '\0' + word : word; }

std::string as_typed(const std::string& word) { return word.starts_with('\0') ? word.substr(1) : word; }

/// The arguments as CLI11 takes them. It would read `--seed=` as `--seed`, and take the next argument for the value.
std::vector<std::string> last_to_first(std::span<const char* const> arguments) {
    std::vector<std::string> words;
    for (std::size_t index = arguments.size(); index > 0; --index) {
        std::string word = arguments[index - 1];
        if (word.starts_with("--") && word.find('=') == word.size() - 1) {
            words.emplace_back();
            word.pop_back();
        }
        words.push_back(with_bracket_hidden(word));
    }
    return words;
}

CLI::callback_t keep_in(std::vector<std::string>& list) {
    return [&list](const CLI::results_t& given) {
        std::ranges::transform(given, std::back_inserter(list), as_typed);
        return true;
    };
}

}  // namespace

Subcommand& Subcommand::flag(const char* flag_name, bool& target, const char* help) {
    app_.add_flag(flag_name, target, help);
    return *this;
}

Subcommand& Subcommand::operands(const char* operand_name, int fewest, int most, const char* help) {
    auto* option = app_.add_option(operand_name, keep_in(flags_.operands), help)->required(fewest > 0);
    option->expected(std::max(fewest, 1), most)->allow_extra_args(most == any_number);
    return *this;
}

Subcommand& Subcommand::rules(const char* help) {
    text("--rules", "NAME|FILE", flags_.rules, help);
    app_.add_option("--set", keep_in(flags_.set), "Change one rule; may be repeated")
        ->type_name("KEY=VALUE")
        ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    return *this;
}

Subcommand& Subcommand::value(const char* flag_name, const char* value_name, const char* help,
                              const std::function<void(const std::string&)>& take) {
    const auto callback = [take](const CLI::results_t& given) {
        take(as_typed(given.front()));
        return true;
    };
    app_.add_option(flag_name, CLI::callback_t(callback), help)->type_name(value_name);
    return *this;
}

/// CLI11 2.2 and later would re-flow the examples into one paragraph, and no version keeps a command to one short line.
class CommandLine::HelpFormatter final : public CLI::Formatter {
public:
    std::string make_help(const CLI::App* app, std::string app_name, CLI::AppFormatMode mode) const override {
        const std::string help = CLI::Formatter::make_help(app, std::move(app_name), mode);
        return std::string(trim(help)) + "\n\nExamples:\n" + examples_.at(app);
    }

    std::string make_subcommand(const CLI::App* command) const override {
        return fmt::format("  {:<10}{}\n", command->get_name(), command->get_description());
    }

    void set_examples(const CLI::App& app, Examples examples) {
        for (const char* example : examples) examples_[&app] += fmt::format("  blackjack {}\n", example);
    }

private:
    std::map<const CLI::App*, std::string> examples_;
};

CommandLine::CommandLine(const char* summary, Examples examples)
    : app_(std::make_unique<CLI::App>(summary, "blackjack")), formatter_(std::make_shared<HelpFormatter>()) {
    app_->formatter(formatter_);
    app_->set_version_flag("--version", "blackjack " BLACKJACK_VERSION);
    app_->require_subcommand(0, 1);
    formatter_->label("SUBCOMMAND", "COMMAND");
    formatter_->set_examples(*app_, examples);
}

CommandLine::~CommandLine() = default;

CLI::App& CommandLine::add(const char* command_name, std::function<Status()> runner, const char* summary,
                           Examples examples) {
    CLI::App* const command = app_->add_subcommand(command_name, summary)->group(group_);
    runners_[command] = std::move(runner);
    formatter_->set_examples(*command, examples);
    return *command;
}

Status CommandLine::run(std::span<const char* const> arguments) {
    try {
        app_->parse(last_to_first(arguments));
    } catch (const CLI::Success& request) {
        std::ostringstream text;
        app_->exit(request, text);
        write_output(text.str());
        return Status::fine;
    } catch (const CLI::ParseError& error) {
        const auto chosen = app_->get_subcommands();
        if (chosen.empty() && !arguments.empty())
            throw Error(fmt::format("unknown command {}: `blackjack --help` lists them", quote(arguments.front())));
        throw Error(fmt::format("{}: see `blackjack {} --help`", printable(error.what()),
                                chosen.empty() ? "" : chosen.front()->get_name()));
    }
    const auto chosen = app_->get_subcommands();
    if (chosen.empty()) throw Error("give a command, such as `blackjack play`: `blackjack --help` lists them");
    return runners_.at(chosen.front())();
}

}  // namespace blackjack
