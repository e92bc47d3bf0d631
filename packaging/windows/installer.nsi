; Installs Puzzle Lab for one user, with no need of an administrator. installer.py gives it
; VERSION, BUNDLE, ICON, REMOVALS, KILOBYTES, COPYRIGHT and OUTPUT.

; Debian's NSIS can make a 64-bit installer, the only kind that runs under a 64-bit wine.
!if /FileExists "${NSISDIR}/Stubs/lzma_solid-amd64-unicode"
    Target amd64-unicode
!else
    Target x86-unicode
!endif
SetCompressor /SOLID lzma
RequestExecutionLevel user
ManifestDPIAware true

!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh

!define NAME "Puzzle Lab"
!define PROGRAM "$INSTDIR\${NAME}.exe"
!define UNINSTALLER "Uninstall.exe"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\PuzzleLab"
!define EXTENSION "Software\Classes\.puzzlelab"
!define TYPE "PuzzleLab.Document"
!define OPEN_WITH "Software\Classes\Applications\${NAME}.exe"

Name "${NAME}"
OutFile "${OUTPUT}"
BrandingText "${NAME} ${VERSION}"
InstallDir "$LOCALAPPDATA\Programs\${NAME}"
InstallDirRegKey HKCU "${LISTING}" InstallLocation

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_DIRECTORYPAGE_TEXT_TOP "$(WhatIsInstalled)"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(WhatIsKept)"
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES

; The language follows the system's, and is otherwise the first.
!insertmacro MUI_LANGUAGE English
LangString WhatIsInstalled ${LANG_ENGLISH} "${NAME} will be installed for you alone, with an entry in the Start menu. It needs no administrator."
LangString WhatIsKept ${LANG_ENGLISH} "${NAME} will be removed. Your documents, settings and history are kept."
LangString StillOpen ${LANG_ENGLISH} "${NAME} is open. Close it, and then try again."
LangString TooOld ${LANG_ENGLISH} "${NAME} needs Windows 10 or later."
LangString Document ${LANG_ENGLISH} "${NAME} document"

!insertmacro MUI_LANGUAGE French
LangString WhatIsInstalled ${LANG_FRENCH} "${NAME} sera installé pour vous uniquement, avec une entrée dans le menu Démarrer. Aucun droit d’administrateur n’est nécessaire."
LangString WhatIsKept ${LANG_FRENCH} "${NAME} va être supprimé. Vos documents, vos réglages et votre historique sont conservés."
LangString StillOpen ${LANG_FRENCH} "${NAME} est ouvert. Fermez-le, puis réessayez."
LangString TooOld ${LANG_FRENCH} "${NAME} nécessite Windows 10 ou une version ultérieure."
LangString Document ${LANG_FRENCH} "Document ${NAME}"

VIProductVersion "${VERSION}.0"
VIAddVersionKey /LANG=0 ProductName "${NAME}"
VIAddVersionKey /LANG=0 ProductVersion "${VERSION}"
VIAddVersionKey /LANG=0 FileDescription "${NAME} Setup"
VIAddVersionKey /LANG=0 FileVersion "${VERSION}"
VIAddVersionKey /LANG=0 LegalCopyright "${COPYRIGHT}"

; A program that is running cannot be opened for writing, nor replaced or removed.
!macro WaitUntilClosed path
    ${DoWhile} ${FileExists} "${path}"
        ClearErrors
        FileOpen $0 "${path}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(StillOpen)" /SD IDCANCEL IDCANCEL`
            SetErrorLevel 2
            Quit
        ${EndIf}
    ${Loop}
!macroend

!macro WaitUntilAllClosed folder
    !insertmacro WaitUntilClosed "${folder}\${NAME}.exe"
    !insertmacro WaitUntilClosed "${folder}\puzzlelab.exe"
!macroend

!macro AnnounceFileTypes
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Function .onInit
    ${IfNot} ${AtLeastWin10}
        MessageBox MB_ICONSTOP "$(TooOld)" /SD IDOK
        Abort
    ${EndIf}
FunctionEnd

Section
    ; An earlier version goes first, or its libraries would lie among the new ones.
    ReadRegStr $1 HKCU "${LISTING}" InstallLocation
    ${If} $1 != ""
    ${AndIf} ${FileExists} "$1\${UNINSTALLER}"
        !insertmacro WaitUntilAllClosed $1
        ExecWait '"$1\${UNINSTALLER}" /S _?=$1'
        Delete "$1\${UNINSTALLER}"
        RMDir $1
    ${EndIf}

    SetOutPath $INSTDIR
    File /r "${BUNDLE}\*"
    WriteUninstaller "$INSTDIR\${UNINSTALLER}"
    CreateShortcut "$SMPROGRAMS\${NAME}.lnk" "${PROGRAM}"

    WriteRegStr HKCU "${EXTENSION}" "" "${TYPE}"
    WriteRegStr HKCU "Software\Classes\${TYPE}" "" "$(Document)"
    WriteRegStr HKCU "Software\Classes\${TYPE}\DefaultIcon" "" "${PROGRAM},0"
    WriteRegStr HKCU "Software\Classes\${TYPE}\shell\open\command" "" '"${PROGRAM}" open "%1"'
    WriteRegStr HKCU "${OPEN_WITH}\shell\open\command" "" '"${PROGRAM}" open "%1"'
    !insertmacro AnnounceFileTypes

    WriteRegStr HKCU "${LISTING}" DisplayName "${NAME}"
    WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${LISTING}" DisplayIcon "${PROGRAM},0"
    WriteRegStr HKCU "${LISTING}" InstallLocation $INSTDIR
    WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\${UNINSTALLER}"'
    WriteRegStr HKCU "${LISTING}" QuietUninstallString '"$INSTDIR\${UNINSTALLER}" /S'
    WriteRegDWORD HKCU "${LISTING}" EstimatedSize ${KILOBYTES}
    WriteRegDWORD HKCU "${LISTING}" NoModify 1
    WriteRegDWORD HKCU "${LISTING}" NoRepair 1
SectionEnd

Section Uninstall
    !insertmacro WaitUntilAllClosed $INSTDIR
    ; File by file, so that anything else in the folder stays.
    !include /CHARSET=UTF8 "${REMOVALS}"
    Delete "$INSTDIR\${UNINSTALLER}"
    RMDir $INSTDIR
    Delete "$SMPROGRAMS\${NAME}.lnk"

    ReadRegStr $0 HKCU "${EXTENSION}" ""
    ${If} $0 == "${TYPE}"
        DeleteRegKey HKCU "${EXTENSION}"
    ${EndIf}
    DeleteRegKey HKCU "Software\Classes\${TYPE}"
    DeleteRegKey HKCU "${OPEN_WITH}"
    !insertmacro AnnounceFileTypes
    DeleteRegKey HKCU "${LISTING}"
SectionEnd
