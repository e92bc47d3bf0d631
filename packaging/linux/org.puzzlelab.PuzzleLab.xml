<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-puzzlelab">
    <comment>Puzzle Lab document</comment>
    <comment xml:lang="fr">Document Puzzle Lab</comment>
    <sub-class-of type="application/json"/>
    <icon name="org.puzzlelab.PuzzleLab"/>
    <glob pattern="*.puzzlelab"/>
  </mime-type>
</mime-info>
