<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.puzzlelab.PuzzleLab</id>
  <name>Puzzle Lab</name>
  <summary>Simulate, solve and play Set and the Countdown numbers round</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      Watch how often a layout of Set cards holds a set, and see why the booklet's odds of 33:1
      become about 15:1 in real play. Play the game or the daily puzzle, and print worksheets.
    </p>
    <p>
      Find every solution of a Countdown numbers round, see which targets some tiles can make,
      play against the clock, and learn how many large tiles to pick.
    </p>
  </description>
  <launchable type="desktop-id">org.puzzlelab.PuzzleLab.desktop</launchable>
  <provides>
    <binary>puzzlelab</binary>
    <mediatype>application/x-puzzlelab</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="$version" date="$date">
      <description>
        <ul>
          <li>Simulate answers as its question is changed, and shows the notebook's whole result</li>
          <li>Countdown has house rules, junior rounds and class lists, and explains as contestants think</li>
          <li>Players have ratings, a trainer and the computer to play against</li>
          <li>Explore has a challenge, and a screen reader can reach every card and tile</li>
        </ul>
      </description>
    </release>
  </releases>
</component>
