use super::Window;
use eframe::egui::{Event, Key};
use rulelab_render::{DotStyle, Scale};
use rulelab_viewer::Speed;

#[test]
fn life_and_p2life_play_on_the_plane_and_on_a_torus() {
    for rule in ["Life", "p2life"] {
        for topology in ["plane", "torus"] {
            let mut window =
                Window::open(&format!("--pattern glider --rule {rule} --topology {topology}"));
            let moved: Vec<_> = window.cells().iter().map(|&(x, y, s)| (x + 1, y + 1, s)).collect();
            window.press(Key::N).press(Key::N).press(Key::N).click("Step");
            assert_eq!(window.cells(), moved);
            window.press(Key::Space).wait_until(|window| window.frame().board.generation > 5);
            window.click("Pause");
            assert!(!window.frame().playback.is_playing && window.shows("Play"));
            assert_eq!(window.cells().len(), 5);
        }
    }
}

#[test]
fn a_board_plays_at_a_generation_too_late_for_floats() {
    let mut window = Window::open("--size 9x9");
    let late = format!("#CXRLE Gen={}\nx = 3, y = 1\n3o!", 1u128 << 100);
    std::fs::write(window.folder.path().join("late.rle"), late).unwrap();
    window.press(Key::L).enter("late.rle").press(Key::N);
    assert_eq!(window.frame().board.generation, (1 << 100) + 1);
    assert!(window.shows("1.267e30"));
}

#[test]
fn keys_set_the_speed_from_one_to_flat_out() {
    let mut window = Window::with_settings("--size 9x9", "default_timestep = 60");
    for (key, speed) in [(Key::Minus, 1), (Key::Plus, 2), (Key::ArrowDown, 3), (Key::ArrowUp, 2)] {
        assert!(window.press(key).shows(&format!("{speed} gen/s")));
    }
    for _ in Speed::stops() {
        window.harness.key_press(Key::Equals);
    }
    assert!(window.settle().shows("flat out"));
}

#[test]
fn keys_change_the_appearance_from_what_the_settings_say() {
    let settings = "pixel_size = 7\ndefault_show_grid = false\nshow_controls_at_launch = true\n\
        dot_color = 'red'";
    let mut window = Window::with_settings("--size 9x9", settings);
    assert!(window.shows("Ctrl + right click"));
    assert!(!window.press(Key::H).shows("Ctrl + right click"));
    for (key, size) in [(Key::ArrowRight, 8), (Key::ArrowLeft, 7), (Key::ArrowLeft, 6)] {
        assert_eq!(window.press(key).app().board.camera.scale, Scale::PixelsPerCell(size));
    }
    let theme = &window.press(Key::G).press(Key::Enter).press(Key::P).app().appearance.theme;
    assert!(theme.show_grid && theme.textures.is_some());
    assert_eq!((theme.dot, theme.cell), (DotStyle::Rounded, Some([255, 0, 0])));
}

#[test]
fn clearing_and_reseeding_can_be_undone_and_redone() {
    let mut window = Window::open("--size 20x20 --seed 1");
    for key in [Key::C, Key::X] {
        let before = window.cells();
        assert_eq!(window.press(key).cells(), []);
        assert_eq!(window.press_with_control(Key::Z).cells(), before);
        assert_eq!(window.press_with_control(Key::Y).cells(), []);
        assert!(!window.press(Key::R).cells().is_empty());
        assert_ne!(window.cells(), before);
    }
}

#[test]
fn a_held_key_repeats_unless_the_settings_forbid_it() {
    // The harness has its own clock, on which these 41 frames take about two seconds.
    for (interval, size) in [(0, 2), (900, 4)] {
        let settings = format!("pixel_size = 1\nkey_repeat_interval = {interval}");
        let mut window = Window::with_settings("--size 9x9", &settings);
        for _ in 0..41 {
            window.harness.key_down(Key::ArrowRight);
            window.harness.step();
        }
        assert_eq!(window.app().board.camera.scale, Scale::PixelsPerCell(size));
    }
}

#[test]
fn the_clipboard_holds_rle() {
    let mut window = Window::open("--pattern glider");
    let glider = window.cells();
    let copied = window.send(Event::Copy).harness.state().clipboard.clone();
    assert!(copied.contains("bo$2bo$3o!"), "{copied}");
    assert_eq!(window.press(Key::C).send(Event::Paste(copied)).press(Key::Enter).cells(), glider);
    assert!(window.send(Event::Paste("Dear Sir,".into())).shows("error: clipboard:"));
}

#[test]
fn gif_mode_records_while_it_is_on() {
    let mut window = Window::open("--size 9x9");
    assert!(window.press(Key::I).click("File").shows("GIF mode (on)"));
    window.press(Key::Escape);
    window.press(Key::Space).wait_until(|window| window.shows("Recording"));
    assert!(window.press(Key::Space).shows("rulelab-001.gif"));
    let reached = window.frame().board.generation;
    window.press(Key::I).press(Key::Space);
    window.wait_until(|window| window.frame().board.generation > reached).press(Key::Space);
    let exists = |name: &str| window.folder.path().join(name).exists();
    assert_eq!(["rulelab-001.gif", "rulelab-002.gif"].map(exists), [true, false]);
}
