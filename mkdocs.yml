# uv run mkdocs serve, or uv run mkdocs build. A broken link or anchor fails either one.
site_name: pensionati
site_description: A Jupyter kit for exploring the rules of Scippatori & Pensionati
site_dir: build/site
strict: true
# Pages are plain files, so the built site also opens straight from the disk.
use_directory_urls: false

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

theme:
  name: readthedocs
  # The theme would fetch highlight.js from another host. Pygments colours the code instead.
  highlightjs: false
  navigation_depth: 3
extra_css: [site.css]

markdown_extensions:
  - codehilite: {noclasses: true, guess_lang: false}
  - toc: {permalink: "#"}

nav:
  - Start here: index.md
  - Guide:
      - Play a game: guide/play.md
      - Change the rules: guide/change-rules.md
      - Write a house rule: guide/house-rules.md
      - See where a pawn can go: guide/paths.md
      - Let bots play many games: guide/playtest.md
      - Ask the bots a question: guide/ask.md
      - Look for an exploit: guide/exploit.md
      - Search for better rules: guide/search.md
      - Train a bot for your rules: guide/train.md
      - Review a game: guide/review.md
      - Keep a design journal: guide/journal.md
      - Playtest with people: guide/people.md
      - Play with friends on their own devices: guide/host.md
      - Print your version: guide/print.md
      - Teach the game: guide/teach.md
      - Share the lessons with a class: guide/share.md
      - Keep your work: guide/keep-work.md
  - What the bots found:
      - Findings: findings.md
  - Reference:
      - Glossary: glossary.md
      - The rules as played: reference/game-rules.md
      - Options: reference/options.md
      - Moves, positions and history: reference/notation.md
      - House-rule hooks: reference/house-rule-hooks.md
      - Bots: reference/bots.md
      - The trained bot: reference/trained-bot.md
      - Measures: reference/measures.md
      - Methods: reference/methods.md
      - Panels: reference/panels.md
      - Lessons and puzzles: reference/lessons.md
      - The app and its server: reference/serving.md
      - The rulebook and the kit: reference/printing.md
      - File formats: reference/formats.md
      - Limits: reference/limits.md
  - API:
      - Every public name: reference/api.md
      - reference/api/play.md
      - reference/api/rules.md
      - reference/api/house-rules.md
      - reference/api/moves.md
      - reference/api/paths.md
      - reference/api/bots.md
      - reference/api/playtests.md
      - reference/api/questions.md
      - reference/api/journal.md
      - reference/api/files.md
      - reference/api/publish.md
      - reference/api/widgets.md
      - reference/api/errors.md
  - Working on the kit:
      - The code: code.md
      - Benchmarks: benchmarks.md
