//! What is open over the flight, as a stack. The top one has the keys and the pointer.

use super::{
    Preferences, menu::Menu, minimap::Minimap, preferences::PreferencesPage, world_list::Picker,
};

pub enum Screen {
    /// Shows nothing, and holds the flight. It is under all else.
    Pause,
    Menu(Menu),
    Map(Minimap),
    Help {
        shows_all: bool,
    },
    Worlds(Picker),
    Settings(PreferencesPage),
}

impl Screen {
    /// Whether it takes the whole picture, so that nothing under it is drawn.
    pub fn is_page(&self) -> bool {
        matches!(self, Self::Help { .. } | Self::Worlds(_) | Self::Settings(_))
    }

    /// For the window's title.
    pub fn name(&self, preferences: &Preferences) -> Option<String> {
        Some(match self {
            Self::Menu(menu) => format!("menu: {}", menu.chosen().0.to_lowercase()),
            Self::Pause | Self::Map(_) => return None,
            Self::Help { shows_all: false } => "keys".into(),
            Self::Help { shows_all: true } => "keys: all".into(),
            Self::Worlds(_) => "worlds".into(),
            Self::Settings(page) => format!("settings: {}", page.chosen_in_words(preferences)),
        })
    }
}

/// From the bottom up. It is empty in plain flight.
#[derive(Default)]
pub struct Screens(Vec<Screen>);

impl Screens {
    /// One page takes the place of another, and anything else opens under a page.
    pub fn open(&mut self, screen: Screen) {
        let page = self.0.pop_if(|top| top.is_page()).filter(|_| !screen.is_page());
        self.0.extend([screen].into_iter().chain(page));
    }

    pub fn is_paused(&self) -> bool {
        matches!(self.0.first(), Some(Screen::Pause))
    }

    pub fn pause(&mut self) {
        if !self.is_paused() {
            self.0.insert(0, Screen::Pause);
        }
    }

    pub fn resume(&mut self) {
        self.close(|screen| matches!(screen, Screen::Pause | Screen::Menu(_)));
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// The uppermost that shows.
    pub fn top(&self) -> Option<&Screen> {
        self.0.last().filter(|top| !matches!(top, Screen::Pause))
    }

    pub fn top_mut(&mut self) -> Option<&mut Screen> {
        self.0.last_mut().filter(|top| !matches!(top, Screen::Pause))
    }

    pub fn pop(&mut self) -> Option<Screen> {
        self.0.pop_if(|top| !matches!(top, Screen::Pause))
    }

    /// Returns whether any such screen was open.
    pub fn close(&mut self, is_meant: impl Fn(&Screen) -> bool) -> bool {
        self.0.extract_if(.., |screen| is_meant(screen)).count() > 0
    }

    pub fn close_menu(&mut self) -> bool {
        !self.take_menus().is_empty()
    }

    /// A menu may have another open over it.
    pub fn take_menus(&mut self) -> Vec<Screen> {
        self.0.extract_if(.., |screen| matches!(screen, Screen::Menu(_))).collect()
    }

    pub fn has_page(&self) -> bool {
        self.top().is_some_and(Screen::is_page)
    }

    pub fn map_mut(&mut self) -> Option<&mut Minimap> {
        self.0.iter_mut().find_map(|it| if let Screen::Map(map) = it { Some(map) } else { None })
    }

    pub fn close_map(&mut self) -> bool {
        self.close(|screen| matches!(screen, Screen::Map(_)))
    }
}
