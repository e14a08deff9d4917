#pragma once

namespace capuchin {

// A format for HtmlPage::add, so its braces are doubled.
// NOLINTNEXTLINE(*-avoid-c-arrays)
constexpr char html_style[] = R"(<style>
:root {{ color-scheme: light dark; --page: #f5f5f2; --card: #fff; --ink: #1d2125; --dim: #5d666f;
  --line: #dcdedb; --bad: #c0262d; --good: #1b7a43; --warn: #96600a; --blue: #2563b8; --mark: #f0196e }}
@media (prefers-color-scheme: dark) {{ :root {{ --page: #15181b; --card: #1f2328; --ink: #e6e8ea;
  --dim: #9aa4ad; --line: #383e45; --bad: #ff7b7b; --good: #56c987; --warn: #e3b04f; --blue: #79b0ff }} }}
* {{ box-sizing: border-box }}
body {{ margin: 0 auto; max-width: 1160px; padding: 24px 20px 60px; background: var(--page);
  color: var(--ink); font: 15px/1.45 system-ui, sans-serif; overflow-wrap: anywhere }}
h1 {{ margin: 0; font-size: 26px }}
h2 {{ margin: 36px 0 12px; font-size: 20px }}
h3 {{ margin: 6px 0; font-size: 17px }}
p {{ margin: 6px 0 }}
a {{ color: var(--blue) }}
nav a {{ margin-right: 16px }}
pre, code {{ font: 13px/1.45 ui-monospace, monospace }}
pre {{ margin: 6px 0; padding: 10px; background: var(--page); border-radius: 6px; max-height: 420px;
  overflow: auto; tab-size: 4; white-space: pre-wrap }}
summary {{ cursor: pointer; padding: 3px 0 }}
.dim {{ color: var(--dim) }}
.bad {{ color: var(--bad) }} .good {{ color: var(--good) }} .warn {{ color: var(--warn) }}
.card {{ margin: 12px 0; padding: 14px 18px; background: var(--card); border: 1px solid var(--line);
  border-radius: 10px }}
.verdict {{ border-left: 6px solid; font-size: 18px; font-weight: 600 }}
.verdict p {{ color: var(--ink); font-size: 15px; font-weight: 400 }}
.tiles {{ display: grid; grid-template-columns: repeat(auto-fit, minmax(130px, 1fr)); gap: 0 12px }}
.tiles .card {{ margin-top: 0; color: var(--dim) }}
.tiles b {{ display: block; color: var(--ink); font-size: 24px }}
.tag {{ display: inline-block; margin: 0 6px 4px 0; padding: 0 9px; border: 1px solid;
  border-radius: 11px; font-size: 13px }}
.strip {{ display: flex; flex-wrap: wrap; gap: 14px; margin: 12px 0; padding: 0; list-style: none }}
.strip li {{ width: 168px; font-size: 13px }}
.strip li.wide {{ width: 350px }}
.strip li.end {{ width: 240px }}
.shot {{ display: block; width: 100%; margin-bottom: 5px; border: 1px solid var(--line);
  border-radius: 8px }}
.blank {{ display: grid; place-items: center; aspect-ratio: 9 / 16; padding: 8px; background: var(--page);
  color: var(--dim); text-align: center }}
.mark {{ fill: #f0196e22; stroke: var(--mark); stroke-width: 9; stroke-linecap: round }}
.finger {{ fill: var(--mark); stroke: #fff; stroke-width: 5 }}
.chart {{ width: 100%; min-width: 500px; font-size: 13px; fill: var(--dim) }}
.chart line {{ stroke: var(--line) }}
.chart path {{ fill: #2563b822; stroke: var(--blue); stroke-width: 2 }}
.scrolls {{ overflow-x: auto }}
.row {{ display: grid; grid-template-columns: minmax(0, 3fr) repeat(3, minmax(0, 1fr)); gap: 14px;
  padding: 4px 0; border-top: 1px solid var(--line); font-size: 14px }}
.row:first-child:not(summary) {{ border: 0 }}
summary.row > :first-child::before {{ content: "+ "; color: var(--dim) }}
[open] > summary.row > :first-child::before {{ content: "\2212  " }}
details > div.row > :first-child {{ padding-left: 26px }}
meter {{ width: 50px; margin-right: 6px }}
.map ul {{ display: flex; flex-wrap: wrap; align-content: flex-start; gap: 14px; margin: 0; padding: 0;
  list-style: none }}
.map li {{ display: flex; align-items: flex-start }}
.map li.fork {{ flex-basis: 100% }}
.map li > ul {{ align-self: stretch; padding-left: 12px; border-left: 2px solid var(--blue) }}
.map li.fork > figure::after {{ content: ""; position: absolute; top: 60px; left: 100%; width: 14px;
  border-top: 2px solid var(--blue) }}
.map li.fork > figure {{ margin-right: 14px }}
figure {{ position: relative; flex: none; width: 118px; margin: 0; font-size: 12px; line-height: 1.3 }}
figure:target {{ outline: 3px solid var(--mark); outline-offset: 3px }}
.beside {{ display: flex; gap: 18px }}
</style>
)";

}  // namespace capuchin
