#pragma once

#include <string_view>

namespace ima2ui::test {

/// It has every kind of token, and names that begin as others do.
inline constexpr std::string_view dashboard = R"($region = "north"
$note = {text: '', isUrgent: false}
root = Stack([card, table, chart, cardForm], "column")  // The top.
card = Card([cardHeader, region, total])
cardHeader = CardHeader("Sales \"2026\" caf\u00e9 \ud83d\ude80 東京", null)
region = Select("region", [SelectItem("north", "North"), SelectItem("south", "South")], value: $region)
sales = Query("get_sales", {region: $region}, {rows: [{item: "Nothing yet", units: -1.5e1}]}, 60)
total = @Count(sales.rows) >= 1 && !($region === "")
    ? TextContent("Total: " + @Round(@Sum(sales.rows.units) / 1, 1))
    : null
table = Table([
    Col("Item", sales.rows.item),
    Col("Units", sales.rows.units, "number"),  # Sorts as numbers.
    Col("Pace", @Each(sales.rows, "row", Tag(row.units > 10 ? "Fast" : "Slow")))
])
chart = BarChart(sales.rows.item, [Series("Units", sales["rows"].units)])
save = Mutation("add_sale", {region: $region, item: $order.item})
cardForm = Form("order", Buttons([submit]), [FormControl("Item", item)])
item = Input("item", "What was sold", "text", {required: true, minLength: 2})
submit = Button("Add", Action([@Run(save), @Run(sales), @ToAssistant("Added " + $order.item), @Reset($order)]))
)";

}  // namespace ima2ui::test
