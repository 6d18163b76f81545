#pragma once

#include <array>
#include <initializer_list>
#include <string>
#include <string_view>

namespace ima2ui {

/// Every word that a surface shows and that no agent wrote. `{0}`, `{1}` and `{2}` stand for what is filled in.
struct Words {
    /// These two are short, as they head a calendar. The week starts on Monday.
    std::array<std::string, 12> months{"Jan", "Feb", "Mar", "Apr", "May", "Jun",
                                       "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};
    std::array<std::string, 7> weekdays{"Mo", "Tu", "We", "Th", "Fr", "Sa", "Su"};
    std::string month_and_year = "{0} {1}";
    std::string day_month_and_year = "{0} {1} {2}";
    /// For the first of two days in one year.
    std::string day_and_month = "{0} {1}";
    std::string hour = "Hour";
    std::string minute = "Min";
    /// Between two days or two numbers.
    std::string range = "{0} to {1}";

    /// In an empty field.
    std::string filter = "Filter";
    std::string select = "Select";
    std::string search = "Search";
    std::string none = "None";
    std::string pick_date = "Pick a date";
    std::string pick_days = "Pick the days";
    std::string pick_time = "Pick a time";

    /// In place of options, a chart or rows.
    std::string nothing_matches = "Nothing matches.";
    std::string no_data = "No data";
    std::string no_rows = "No rows";
    std::string no_rows_match = "No rows match";
    std::string searching = "Searching";
    /// Below a component that was given more than it shows, or some that it cannot use.
    std::string not_shown = "{0} not shown";

    /// For the smallest slices of a chart, and the edited cells of a table.
    std::string others = "{0} others";
    std::string one_change = "1 change";
    std::string changes = "{0} changes";

    /// Above the sources of a Card.
    std::string sources = "Sources";

    /// On buttons, in menus and in tooltips.
    std::string copy = "Copy";
    std::string copy_as_markdown = "Copy as Markdown";
    std::string reset = "Reset";
    std::string save_changes = "Save changes";
    std::string unknown_address = "Opens an address that is not known yet";

    /// Under a field, for a check that has no message of its own.
    std::string not_valid = "This value is not valid.";
    std::string not_checked = "This could not be checked.";
    std::string wrong_form = "This is not in the expected form.";
    std::string required = "This is required.";
    std::string choose_one = "Choose at least one.";
    std::string enter_email = "Enter an email address, such as name@example.com.";
    std::string enter_address = "Enter a full address, such as https://example.com.";
    std::string enter_number = "Enter a number.";
    std::string enter_number_like = "Enter a number, such as {0}.";
    std::string too_many_digits = "This number has too many digits.";
    std::string at_least = "Enter {0} or more.";
    std::string at_most = "Enter {0} or less.";
    std::string at_least_characters = "Enter at least {0} characters.";
    std::string at_most_characters = "Enter at most {0} characters.";
    std::string at_least_items = "Choose at least {0}.";
    std::string at_most_items = "Choose at most {0}.";

    /// In a ChatPanel.
    std::string send = "Send";
    std::string stop = "Stop";
    std::string retry = "Retry";
    std::string new_chat = "New chat";
    /// In its place, until it is pressed a second time.
    std::string clear_chat = "Clear this chat?";
    std::string reasoning = "Reasoning";
    std::string allow = "Allow";
    std::string deny = "Deny";
    std::string allow_call = "Allow {0}?";
    /// After the name of a call.
    std::string call_failed = "failed";
    std::string call_denied = "denied";
    std::string call_cancelled = "cancelled";
    /// In its empty input.
    std::string connecting = "Connecting";
    std::string offline = "Offline, trying again";
    std::string connection_closed = "The connection is closed";
    std::string partly_shown = "Part of this answer cannot be shown.";

    /// The words as they stand here.
    static const Words& english();
};

/// Puts each part in the place of its number in braces.
std::string fill_in(std::string_view pattern, std::initializer_list<std::string_view> parts);

}  // namespace ima2ui
