name: Pages
