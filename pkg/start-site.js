import "./371df17b9b44/start-site.js";
